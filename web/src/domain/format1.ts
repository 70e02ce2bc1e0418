/**
 * Reads links and saved work of format 1: a JSON header, and a body that holds the text, the knots,
 * the annotation file and the input files end to end.
 */

import { numberedMarks } from "./marks.ts";
import { type Bytes, piecesOf } from "./packing.ts";
import { toWork, type Work } from "./work.ts";

interface Entry {
  name: string;
  size: number;
}

interface Header {
  view: unknown;
  textSize: number;
  knotsSize: number;
  track: Entry | null;
  files: Entry[];
}

/** Work that was left in localStorage. A file without `bytes` was stored already. */
interface Draft {
  header: string;
  text: string;
  knots: number[];
  files: (Entry & { bytes?: number[] })[];
}

/** Throws if the work is damaged. */
export function fromFormat1(written: string, body: Bytes): Work {
  const header: Header = JSON.parse(written);
  const entries = header.track ? [header.track, ...header.files] : header.files;
  const sizes = [header.textSize, header.knotsSize, ...entries.map(({ size }) => size)];
  const [text, knots, ...contents] = piecesOf(body, sizes);
  const files = entries.map(({ name }, index) => new File([contents[index]], name));
  const track = header.track && files.shift();
  const work = toWork({
    ...header,
    source: { text: new TextDecoder().decode(text), files },
    track,
    knots: knots.length > 0 ? new Float32Array(knots.slice().buffer) : null,
    marks: numberedMarks(header.view),
  });
  // Format 1 left the view to a rule by length, which gms_core applies under this name.
  const choices = { match: "by length", ...work.choices };
  return { ...work, choices, presets: Object.keys(choices) };
}

/** Throws if the draft is damaged, or names a file that none of the `stored` works has. */
export async function fromFormat1Draft(written: string, stored: Work[]): Promise<Work> {
  const { header, text, knots, files }: Draft = JSON.parse(written);
  const known = stored.flatMap(({ track, source }) => [track ?? [], source.files].flat());
  const found = files.map(({ name, size, bytes }) =>
    bytes
      ? Uint8Array.from(bytes)
      : (known.find((file) => file.name === name && file.size === size) ?? ""),
  );
  const body = await new Blob([text, Float32Array.from(knots), ...found]).arrayBuffer();
  return fromFormat1(header, new Uint8Array(body));
}
