/**
 * The one format of saved work and of share links: a JSON header, and a body that holds the text,
 * the knots, the annotation file and the input files end to end.
 */

import { contentOf } from "./copies.ts";
import { toView } from "./view.ts";
import { PLAIN_READING, type Work } from "./work.ts";

export const FORMAT_VERSION = 1;

export interface Packed {
  header: string;
  body: Blob;
}

export interface Entry {
  name: string;
  size: number;
}

interface Header extends Pick<Work, "reading" | "choices" | "part" | "view"> {
  version: number;
  textSize: number;
  knotsSize: number;
  track: Entry | null;
  files: Entry[];
}

/** The work was written by a later version of the page. */
export class NewerFormatError extends Error {}

export function entryOf({ name, size }: File): Entry {
  return { name, size };
}

/** In the order that the body holds them. */
export function filesOf({ track, source }: Work): File[] {
  return track ? [track, ...source.files] : source.files;
}

export function pack(work: Work): Packed {
  const { source, knots, track, reading, choices, part, view } = work;
  const text = new Blob([source.text]);
  const header: Header = {
    version: FORMAT_VERSION,
    reading,
    choices,
    part,
    view,
    textSize: text.size,
    knotsSize: knots?.byteLength ?? 0,
    track: track && entryOf(track),
    files: source.files.map(entryOf),
  };
  const body = new Blob([text, knots ?? "", ...filesOf(work).map(contentOf)]);
  return { header: JSON.stringify(header), body };
}

/** Throws if the work is damaged or newer. gms_core checks the settings when they are used. */
export async function unpack(packed: Packed): Promise<Work> {
  const header: Header = JSON.parse(packed.header);
  if (header.version > FORMAT_VERSION) throw new NewerFormatError();
  // Slices of a stored blob would die with it when the next save replaces it.
  const body = await packed.body.arrayBuffer();
  let offset = 0;
  const take = (size: number) => {
    offset += size;
    return body.slice(offset - size, offset);
  };
  const fileOf = ({ name, size }: Entry) => new File([take(size)], name);
  const text = new TextDecoder().decode(take(header.textSize));
  const knots = header.knotsSize ? new Float32Array(take(header.knotsSize)) : null;
  const track = header.track && fileOf(header.track);
  const files = header.files.map(fileOf);
  if (offset !== body.byteLength) throw new RangeError("The body does not fit its header.");
  return {
    source: { text, files },
    reading: { ...PLAIN_READING, ...header.reading },
    choices: { ...header.choices },
    part: header.part?.map(({ record, start, end }) => ({ record, start, end })) ?? null,
    track,
    knots,
    view: toView(header.view),
  };
}
