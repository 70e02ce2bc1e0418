/** Numbers as people type them. */

const DECIMAL = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i;
const GROUPED = /^[-+]?[1-9]\d{0,2}([, ']\d{3})+(\.\d*)?$/;

/** A number, nothing for an empty box, or why the text is neither. */
export type Entry = { value: number | undefined } | { fault: string };

/** A comma is a decimal point, unless it parts the thousands of a whole number. */
export function readNumber(typed: string, isWhole: boolean): Entry {
  const text = typed.normalize("NFKC").trim().replace("\u2212", "-");
  if (!text) return { value: undefined };
  // 1,500 is one and a half to some readers, and 1.500 is fifteen hundred to others.
  const [, before, mark, after] = /^([-+]?[1-9]\d{0,2})([.,])(\d{3})$/.exec(text) ?? [];
  if (mark === (isWhole ? "." : ",")) {
    return { fault: `Is “${text}” ${before}${after} or ${Number(`${before}.${after}`)}?` };
  }
  const plain = GROUPED.test(text) ? text.replace(/[, ']/g, "") : text;
  const value = DECIMAL.test(plain) ? Number(plain.replace(",", ".")) : Number.NaN;
  return Number.isFinite(value) ? { value } : { fault: `“${text}” is not a number.` };
}

/** Enough digits for any setting, and few enough to hide the rounding error of a sum or a scale. */
export function tidy(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(10));
}
