/** The examples as works. */

import { numberedMarks } from "../domain/marks.ts";
import type { Example } from "../domain/protocol.ts";
import { type Source, type Work, workOn } from "../domain/work.ts";
import { opening } from "./engine.ts";

/** Each file is made once, so that the list of recent works knows an example again. */
const sources = new Map(
  opening.examples.map(({ key, title, text, gzipped }) => [
    key,
    { text, files: gzipped ? [new File([gzipped], `${title}.gz`)] : [] },
  ]),
);

export function exampleWork({ key, reading, choices, names }: Example): Work {
  return {
    ...workOn({ ...sources.get(key) }),
    reading,
    choices,
    presets: Object.keys(choices),
    marks: numberedMarks({ names }),
  };
}

/** Whether the box holds an example, with not one letter changed. */
export function isExample({ text }: Source): boolean {
  return text !== "" && opening.examples.some((example) => example.text === text);
}
