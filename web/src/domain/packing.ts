/**
 * The one format of saved work and of share links: JSON, with the files, the knots and a long
 * text set aside as parts. Each part has a key, so that works which share it store it once.
 */

import { contentOf, instantBytesOf } from "./copies.ts";
import { newId, toWork, type Work } from "./work.ts";

export const FORMAT_VERSION = 2;
/** A shorter text stays in the JSON. */
const LONG_TEXT = 1000;

export type Part = File | Float32Array<ArrayBuffer> | string;
export type Bytes = Uint8Array<ArrayBuffer>;

export interface Packed {
  json: string;
  parts: Map<string, Part>;
}

interface Placeholder {
  $part: string;
  kind: "file" | "numbers" | "text";
  name?: string;
}

/** The work was written by a later version of the page. */
export class NewerFormatError extends Error {}

const fileKeys = new WeakMap<File, string>();
const packedWorks = new WeakMap<Work, Packed>();

/** Two multiplicative hashes of 32 bits, and the length. */
function digest(bytes: Bytes): string {
  let [one, other] = [0x811c9dc5, 0];
  for (const byte of bytes) {
    one = Math.imul(one ^ byte, 0x01000193);
    other = Math.imul(other + byte, 0x5bd1e995) ^ (other >>> 15);
  }
  return [one >>> 0, other >>> 0, bytes.length].join("-");
}

function bytesOfValue(part: Exclude<Part, File>): Bytes {
  if (typeof part === "string") return new TextEncoder().encode(part);
  return new Uint8Array(part.buffer, part.byteOffset, part.byteLength);
}

/** A file cannot be read without a wait, so its key is drawn at random. */
function keyOf(part: Part): string {
  if (!(part instanceof File)) return digest(bytesOfValue(part));
  const key = fileKeys.get(part) ?? newId();
  fileKeys.set(part, key);
  return key;
}

/** The bytes of a part with no wait, unless it is a file that is large or not yet copied. */
export function bytesAtOnce(part: Part): Bytes | undefined {
  return part instanceof File ? instantBytesOf(part) : bytesOfValue(part);
}

export function blobOf(part: Part): Blob {
  return part instanceof File ? contentOf(part) : new Blob([part]);
}

function write(work: Work): Packed {
  const parts = new Map<string, Part>();
  const setAside = (part: Part, about: Omit<Placeholder, "$part">): Placeholder => {
    const key = keyOf(part);
    parts.set(key, part);
    return { $part: key, ...about };
  };
  const json = JSON.stringify({ version: FORMAT_VERSION, ...work }, (_name, value) => {
    if (value instanceof File) return setAside(value, { kind: "file", name: value.name });
    if (value instanceof Float32Array) return setAside(value as Part, { kind: "numbers" });
    const isLong = typeof value === "string" && value.length > LONG_TEXT;
    return isLong ? setAside(value, { kind: "text" }) : value;
  });
  return { json, parts };
}

export function pack(work: Work): Packed {
  const packed = packedWorks.get(work) ?? write(work);
  packedWorks.set(work, packed);
  return packed;
}

function toPart({ $part, kind, name = "" }: Placeholder, bytes: Bytes | undefined): Part {
  if (!bytes) throw new RangeError("A part of the work is missing.");
  if (kind === "text") return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  if (kind === "numbers") return new Float32Array(bytes.slice().buffer);
  const file = new File([bytes], name);
  fileKeys.set(file, $part);
  return file;
}

/**
 * Gives a function that unpacks works, which then share the parts that they shared before.
 * It throws if a work is damaged or newer.
 */
export function unpacker(stored: ReadonlyMap<string, Bytes>): (json: string) => Work {
  const made = new Map<string, Part>();
  const revive = (_name: string, value: Placeholder | null) => {
    if (value?.$part === undefined) return value;
    const part = made.get(value.$part) ?? toPart(value, stored.get(value.$part));
    made.set(value.$part, part);
    return part;
  };
  return (json) => {
    if (JSON.parse(json).version > FORMAT_VERSION) throw new NewerFormatError();
    return toWork(JSON.parse(json, revive));
  };
}

/** Cuts `body` into pieces of these sizes, which must use all of it. */
export function piecesOf(body: Bytes, sizes: number[]): Bytes[] {
  let offset = 0;
  const pieces = sizes.map((size) => {
    offset += size;
    return body.subarray(offset - size, offset);
  });
  if (offset !== body.length) throw new RangeError("The body does not fit its header.");
  return pieces;
}

/** Bytes as one character each, which `btoa` takes. */
export function toBinary(bytes: Bytes): string {
  return Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
}

export function fromBinary(binary: string): Bytes {
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}
