/** How thick a tube the picture has room for. */

import type { Path } from "./chords.ts";
import type { Figure } from "./figure.ts";
import type { Lens } from "./lens.ts";

const CELL_PIXELS = 48;
/** The share of the area it runs through that the tube should cover. */
const COVER = 0.4;
const THINNEST = 1;
/** The thickest radius, as a share of the geometric mean of the view's sides. */
const THICKEST_SHARE = 0.008;

export interface Girth {
  readonly radius: number;
  /** Of all the curves on the screen. Both are in pixels. */
  readonly length: number;
}

/**
 * A tangle gets a fine thread and a plain arc a stout tube, at any zoom, so a
 * genome stays visible from afar and opens up on the way in.
 */
export function girthOf(figure: Figure, paths: readonly Path[], lens: Lens): Girth {
  const columns = Math.ceil(lens.width / CELL_PIXELS) + 1;
  const cells = new Set<number>();
  let length = 0;
  for (const { samples } of paths) {
    let before = lens.project(figure.pointAt(samples[0]));
    for (let corner = 1; corner < samples.length; corner++) {
      const here = lens.project(figure.pointAt(samples[corner]));
      if (before && here) {
        const step = Math.hypot(here.x - before.x, here.y - before.y);
        const stops = Math.min(Math.ceil((2 * step) / CELL_PIXELS), 2 * columns);
        for (let stop = 1; stop <= stops; stop++) {
          const x = before.x + ((here.x - before.x) * stop) / stops;
          const y = before.y + ((here.y - before.y) * stop) / stops;
          if (x < 0 || y < 0 || x > lens.width || y > lens.height) continue;
          cells.add(Math.floor(y / CELL_PIXELS) * columns + Math.floor(x / CELL_PIXELS));
          length += step / stops;
        }
      }
      before = here;
    }
  }
  const roomFor = length ? (COVER * cells.size * CELL_PIXELS ** 2) / (2 * length) : Infinity;
  const thickest = THICKEST_SHARE * Math.sqrt(lens.width * lens.height);
  return { radius: Math.max(Math.min(roomFor, thickest), THINNEST), length };
}
