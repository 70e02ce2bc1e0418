/** The examples as works. */

import { numberedMarks } from "../domain/marks.ts";
import type { Example } from "../domain/protocol.ts";
import { type Source, type Work, workOn } from "../domain/work.ts";
import { opening } from "./engine.ts";

export function exampleWork({ title, text, gzipped, reading, choices, names }: Example): Work {
  return {
    ...workOn({ text, files: gzipped ? [new File([gzipped], `${title}.gz`)] : [] }),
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
