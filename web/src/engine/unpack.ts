import type { Payload } from "./delivery.ts";
import { fromBase64 } from "./wire.ts";

/** The real one: boot.ts replaces the worker's. */
const download = fetch.bind(globalThis);

/** The bytes of a payload. `onBytes` hears the size of each compressed piece as it arrives. */
export async function inflate(
  payload: Payload,
  onBytes: (count: number) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  const source =
    "url" in payload ? await download(payload.url) : new Response(fromBase64(payload.base64));
  if (!source.ok || !source.body) throw new Error(`the server answered ${source.status}`);
  const counter = new TransformStream({
    transform(piece: Uint8Array, next) {
      onBytes(piece.length);
      next.enqueue(piece);
    },
  });
  const stream = source.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  try {
    return new Uint8Array(await new Response(stream).arrayBuffer());
  } catch (cause) {
    throw new Error("a download is damaged or was cut short", { cause });
  }
}

/** The files of a pack: one line of JSON with each path and size, then their bytes end to end. */
export function* filesOf(pack: Uint8Array): Generator<[string, Uint8Array]> {
  let offset = pack.indexOf(0x0a) + 1;
  const sizes: Record<string, number> = JSON.parse(
    new TextDecoder().decode(pack.subarray(0, offset)),
  );
  for (const [path, size] of Object.entries(sizes)) {
    yield [path, pack.subarray(offset, offset + size)];
    offset += size;
  }
}
