/**
 * Share links: packed work, deflated, in the part of the address that no server sees. A line of
 * JSON comes first, and then the parts end to end.
 */

import { fromFormat1 } from "./format1.ts";
import {
  blobOf,
  FORMAT_VERSION,
  fromBinary,
  NewerFormatError,
  pack,
  piecesOf,
  toBinary,
  unpacker,
} from "./packing.ts";
import { newId, type Scope, type Work } from "./work.ts";

const PREFIX = "#work=";
/** Browsers take far more, but mail and chat programs cut long addresses. */
export const MAX_LINK_LENGTH = 32_000;
/** Deflate cannot shrink anything longer enough to fit. */
const MAX_BODY_SIZE = 1032 * MAX_LINK_LENGTH;
const NEWLINE = 10;

interface Header {
  version: number;
  work: unknown;
  keys: string[];
  sizes: number[];
}

async function through(data: Blob, stream: GenericTransformStream) {
  return new Uint8Array(await new Response(data.stream().pipeThrough(stream)).arrayBuffer());
}

export function isShareFragment(fragment: string): boolean {
  return fragment.startsWith(PREFIX);
}

/** A model that is not on show is folded anew, since its knots would fill the link. */
function lightened(scope: Scope | null): Scope | null {
  return scope && { ...scope, knots: null };
}

/** The fragment that carries `work`, or null if it would be too long. */
export async function toFragment(work: Work): Promise<string | null> {
  const shared = { ...work, id: "", whole: lightened(work.whole), map: lightened(work.map) };
  const { json, parts } = pack(shared);
  const blobs = [...parts.values()].map(blobOf);
  const header: Header = {
    version: FORMAT_VERSION,
    work: JSON.parse(json),
    keys: [...parts.keys()],
    sizes: blobs.map(({ size }) => size),
  };
  const whole = new Blob([JSON.stringify(header), "\n", ...blobs]);
  if (whole.size > MAX_BODY_SIZE) return null;
  const bytes = await through(whole, new CompressionStream("deflate"));
  if ((bytes.length * 4) / 3 > MAX_LINK_LENGTH) return null;
  const base64 = btoa(toBinary(bytes));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** A work of the reader's own. Throws if the link is damaged or newer. */
export async function fromFragment(fragment: string): Promise<Work> {
  const base64 = fragment.slice(PREFIX.length, PREFIX.length + MAX_LINK_LENGTH);
  const deflated = fromBinary(atob(base64.replaceAll("-", "+").replaceAll("_", "/")));
  const bytes = await through(new Blob([deflated]), new DecompressionStream("deflate"));
  const split = bytes.indexOf(NEWLINE);
  const [line, body] = [
    new TextDecoder().decode(bytes.subarray(0, split)),
    bytes.subarray(split + 1),
  ];
  const { version, work, keys, sizes }: Header = JSON.parse(line);
  if (version > FORMAT_VERSION) throw new NewerFormatError();
  if (version === 1) return fromFormat1(line, body);
  const parts = new Map(piecesOf(body, sizes).map((piece, index) => [keys[index], piece]));
  return { ...unpacker(parts)(JSON.stringify(work)), id: newId() };
}
