/** Which symbol, row or cell is under the pointer. */

import type { Curve, Pixel, Spot, Vector } from "../types.ts";
import { straysOf } from "./chords.ts";
import type { Figure } from "./figure.ts";
import { pickCell } from "./lattice.ts";
import type { Lens } from "./lens.ts";

export interface Picked {
  readonly spot: Spot;
  readonly point: Vector;
  readonly depth: number;
}

export interface Aim {
  readonly at: Pixel;
  /** Within this many pixels the pointer is on a thing, and the one in front wins. */
  readonly radius: number;
  /** Failing that, the nearest within this many pixels wins. */
  readonly reach: number;
}

/** Of strands this close in depth, in tube radii, neither hides the other. */
const SAME_DEPTH_RADII = 3;

export function pick(
  figure: Figure,
  curves: readonly Curve[],
  lens: Lens,
  aim: Aim,
): Picked | null {
  if (figure.sheet) {
    const found = pickCell(figure.sheet, lens, aim.at);
    return found && { ...found, spot: { record: 0, position: found.cell } };
  }
  const search = new Search(figure, lens, aim);
  for (const curve of curves) {
    if (figure.isCloud) search.scan(curve);
    else search.descend(curve, curve.start, curve.end - 1);
  }
  return search.best;
}

class Search {
  best: Picked | null = null;
  private gap: number;
  private readonly figure: Figure;
  private readonly lens: Lens;
  private readonly aim: Aim;
  private readonly strays: Float32Array;

  constructor(figure: Figure, lens: Lens, aim: Aim) {
    this.figure = figure;
    this.lens = lens;
    this.aim = aim;
    this.gap = Math.max(aim.reach, aim.radius);
    this.strays = figure.isCloud ? new Float32Array() : straysOf(figure);
  }

  scan(curve: Curve): void {
    const { lens, aim } = this;
    const { xyz } = this.figure;
    for (const row of lens.samplesNear(xyz, aim.at, this.gap)) {
      lens.lookAtSample(xyz, row);
      this.offer(
        curve,
        row,
        Math.hypot(lens.screenX - aim.at.x, lens.screenY - aim.at.y),
        lens.depth,
      );
    }
  }

  descend(curve: Curve, a: number, b: number): void {
    const { lens, aim } = this;
    const middle = (a + b) >> 1;
    const isStep = b - a < 2;
    const stray = isStep ? 0 : this.strays[middle];
    lens.lookAtSample(this.figure.xyz, a);
    const [ax, ay, az] = [lens.screenX - aim.at.x, lens.screenY - aim.at.y, lens.depth];
    lens.lookAtSample(this.figure.xyz, b);
    const [dx, dy, bz] = [lens.screenX - aim.at.x - ax, lens.screenY - aim.at.y - ay, lens.depth];
    if (Math.max(az, bz) + stray < lens.near) return;

    const nearest = Math.min(az, bz) - stray;
    if (nearest > lens.near) {
      const share = Math.min(Math.max(-(ax * dx + ay * dy) / (dx * dx + dy * dy || 1), 0), 1);
      const gap = Math.sqrt((ax + share * dx) ** 2 + (ay + share * dy) ** 2);
      // Allow extra room, since perspective enlarges offsets near the edge of the screen.
      const strayPixels = (1.2 * stray * lens.focal) / nearest;
      if (gap - strayPixels > Math.max(this.gap, aim.radius)) return;
      if (isStep) this.offer(curve, a + share * (b - a), gap, az + share * (bz - az));
    }
    if (!isStep) {
      this.descend(curve, a, middle);
      this.descend(curve, middle, b);
    }
  }

  private offer(curve: Curve, sample: number, gap: number, depth: number): void {
    const { best, aim } = this;
    let wins = gap < this.gap;
    if (best && gap <= aim.radius && this.gap <= aim.radius) {
      const sameDepth = (SAME_DEPTH_RADII * aim.radius * depth) / this.lens.focal;
      if (Math.abs(depth - best.depth) > sameDepth) wins = depth < best.depth;
    }
    if (wins) {
      this.gap = gap;
      this.best = {
        spot: this.figure.spotAt(curve, sample),
        point: this.figure.pointAt(sample),
        depth,
      };
    }
  }
}
