/** Share links: packed work, deflated, in the part of the address that no server sees. */

import { pack, unpack } from "./packing.ts";
import type { Work } from "./work.ts";

const PREFIX = "#work=";
/** Browsers take far more, but mail and chat programs cut long addresses. */
export const MAX_LINK_LENGTH = 32_000;
/** Deflate cannot shrink anything longer enough to fit. */
const MAX_BODY_SIZE = 1032 * MAX_LINK_LENGTH;
const NEWLINE = 10;

async function through(data: Blob, stream: GenericTransformStream) {
  return new Uint8Array(await new Response(data.stream().pipeThrough(stream)).arrayBuffer());
}

export function isShareFragment(fragment: string): boolean {
  return fragment.startsWith(PREFIX);
}

/** The fragment that carries `work`, or null if it would be too long. */
export async function toFragment(work: Work): Promise<string | null> {
  const { header, body } = pack(work);
  if (body.size > MAX_BODY_SIZE) return null;
  const bytes = await through(new Blob([header, "\n", body]), new CompressionStream("deflate"));
  if ((bytes.length * 4) / 3 > MAX_LINK_LENGTH) return null;
  const base64 = btoa(String.fromCharCode(...bytes));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function fromFragment(fragment: string): Promise<Work> {
  const base64 = fragment.slice(PREFIX.length, PREFIX.length + MAX_LINK_LENGTH);
  const binary = atob(base64.replaceAll("-", "+").replaceAll("_", "/"));
  const deflated = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  const bytes = await through(new Blob([deflated]), new DecompressionStream("deflate"));
  const split = bytes.indexOf(NEWLINE);
  return unpack({
    header: new TextDecoder().decode(bytes.subarray(0, split)),
    body: new Blob([bytes.subarray(split + 1)]),
  });
}
