/**
 * Work arrives in links and files that anyone may have written, so each field has a reader. It
 * gives the field's default for a value that is missing or unsound.
 */

type Reader<Value> = (value: unknown) => Value;
type Read<Readers> = {
  readonly [Name in keyof Readers]: Readers[Name] extends Reader<infer Value> ? Value : never;
};

export function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === "object" ? { ...value } : {};
}

export function isText(value: unknown): value is string {
  return typeof value === "string";
}

export function isIndex(value: unknown): value is number {
  return Number.isInteger(value) && Number(value) >= 0;
}

export function isFile(value: unknown): value is File {
  return value instanceof File;
}

export function flag(value: unknown): boolean {
  return value === true;
}

export function optional<Value>(is: (value: unknown) => value is Value): Reader<Value | null> {
  return (value) => (is(value) ? value : null);
}

export function listOf<Value>(is: (value: unknown) => value is Value): Reader<Value[]> {
  return (value) => (Array.isArray(value) ? value.filter(is) : []);
}

export function dictionaryOf<Value>(
  is: (value: unknown) => value is Value,
): Reader<Record<string, Value>> {
  return (value) => {
    const sound = Object.entries(fieldsOf(value)).filter(([, each]) => is(each));
    return Object.fromEntries(sound) as Record<string, Value>;
  };
}

export function objectOf<Readers extends Record<string, Reader<unknown>>>(
  readers: Readers,
): Reader<Read<Readers>> {
  return (value) => {
    const given = fieldsOf(value);
    const read = Object.entries(readers).map(([name, reader]) => [name, reader(given[name])]);
    return Object.fromEntries(read);
  };
}

export function without<Value>(all: Record<string, Value>, names: string[]): Record<string, Value> {
  return Object.fromEntries(Object.entries(all).filter(([name]) => !names.includes(name)));
}
