/** JSON text with binary values set beside it. The other end is gms_core/bridge/wire.py. */

/** The text in UTF-8, then each binary value that it refers to. */
export type Message = Uint8Array<ArrayBuffer>[];

const ARRAYS = {
  float32: Float32Array,
  float64: Float64Array,
  int8: Int8Array,
  int16: Int16Array,
  int32: Int32Array,
  uint8: Uint8Array,
  uint16: Uint16Array,
  uint32: Uint32Array,
};

interface Placeholder {
  $binary: number;
  dtype: keyof typeof ARRAYS;
}

export async function encode(value: unknown): Promise<Message> {
  const parts: (Blob | Uint8Array<ArrayBuffer>)[] = [];
  const setAside = (part: (typeof parts)[number], dtype: string) => ({
    $binary: parts.push(part),
    dtype,
  });
  const text = JSON.stringify(value, (_key, item) => {
    if (item instanceof Blob) return setAside(item, "bytes");
    if (item instanceof ArrayBuffer) return setAside(new Uint8Array(item), "bytes");
    if (!ArrayBuffer.isView(item)) return item;
    const [dtype] = Object.entries(ARRAYS).find(([, type]) => item instanceof type) ?? ["bytes"];
    const bytes = new Uint8Array(item.buffer as ArrayBuffer, item.byteOffset, item.byteLength);
    return setAside(bytes, dtype);
  });
  const read = async (part: (typeof parts)[number]) =>
    part instanceof Blob ? new Uint8Array(await part.arrayBuffer()) : part;
  return [new TextEncoder().encode(text), ...(await Promise.all(parts.map(read)))];
}

export function carriesFile([text, ...parts]: Message): boolean {
  return parts.length > 0 && new TextDecoder().decode(text).includes('"dtype":"bytes"');
}

/** Each part must span the whole of its ArrayBuffer. */
export function decode<Value>(message: Message): Value {
  const text = new TextDecoder().decode(message[0]);
  if (message.length === 1) return JSON.parse(text);
  return JSON.parse(text, (_key, item: Placeholder | null) =>
    item?.$binary === undefined ? item : new ARRAYS[item.dtype](message[item.$binary].buffer),
  );
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text);
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);
  return bytes;
}
