/** Numbers and sizes as the page writes them. */

import type { Sequences } from "./protocol.ts";

const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const rounded = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const precise = new Intl.NumberFormat("en", { maximumSignificantDigits: 7 });

export function formatCount(count: number): string {
  return whole.format(count);
}

export function formatValue(value: number): string {
  return rounded.format(value);
}

/** A number from the user's own data, which keeps its digits. */
export function formatMeasure(value: number): string {
  return value !== 0 && Math.abs(value) < 1e-4 ? value.toExponential(2) : precise.format(value);
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : plural}`;
}

/** What one symbol is called. */
export function symbolNoun({ alphabet, unit }: Pick<Sequences, "alphabet" | "unit">): string {
  if (alphabet === "text") return unit;
  return alphabet === "protein" ? "residue" : "base";
}

export function formatBytes(bytes: number): string {
  return bytes < 1e6 ? `${formatValue(bytes / 1e3)} kB` : `${formatValue(bytes / 1e6)} MB`;
}

const LONGEST_NAME = 18;

/** A name that leaves room for a position after it. Long ids differ at either end. */
export function shortened(name: string): string {
  const kept = LONGEST_NAME / 2;
  return name.length > LONGEST_NAME ? `${name.slice(0, kept)}…${name.slice(1 - kept)}` : name;
}
