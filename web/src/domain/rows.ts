import type { Rows } from "./protocol.ts";
import { formatCount } from "./words.ts";

/** A row's name, or else its number as users count, and then each of its labels. */
export function describeRow({ named, labels }: Rows, row: number): string[] {
  const values = labels.map(({ title, indices, names }) => `${title}: ${names[indices[row]]}`);
  if (!named) return [`Row ${formatCount(row + 1)}`, ...values];
  return [labels[0].names[labels[0].indices[row]], ...values.slice(1)];
}
