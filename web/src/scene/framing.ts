/** Camera poses that show given points whole. */

import { Vector3 } from "three";
import { boundsOf, type Figure } from "./figure.ts";
import { Lens, type Size } from "./lens.ts";
import type { CameraState, Place, Vector } from "./types.ts";

export const FRONT_VIEW: CameraState = {
  position: [0, 0, 1],
  target: [0, 0, 0],
  up: [0, 1, 0],
  fov: 30,
};

const SURROUNDING_SYMBOLS = 12;
const PROBES = 512;

/** The pose that looks the way `like` does, with the points filling the share `fill` of the view. */
export function framing(
  xyz: ArrayLike<number>,
  like: CameraState,
  size: Size,
  { fill = 0.86, nearest = 0 } = {},
): CameraState {
  const { centre, radius } = boundsOf(xyz);
  const lens = new Lens(aimed(like, centre, radius), size);
  const perWidth = (2 * lens.focal) / (fill * size.width);
  const perHeight = (2 * lens.focal) / (fill * size.height);
  // Even end-on, a long shape keeps the eye outside itself.
  let distance = Math.max(nearest, 1.2 * radius);
  for (let sample = 0; sample < xyz.length / 3; sample++) {
    lens.lookAtSample(xyz, sample);
    const depthNeeded = Math.max(Math.abs(lens.x) * perWidth, Math.abs(lens.y) * perHeight);
    distance = Math.max(distance, depthNeeded - (lens.depth - radius));
  }
  return aimed(like, centre, distance);
}

/** The pose that shows some ranges with a little of their surroundings, or null if none exists. */
export function framingOfPlaces(
  figure: Figure,
  places: readonly Place[],
  like: CameraState,
  size: Size,
): CameraState | null {
  const margin = figure.isCloud ? 0 : SURROUNDING_SYMBOLS;
  const spans = places.flatMap(({ record, start, end }) =>
    figure.spansOf({ record, start: start - margin, end: end + margin }),
  );
  if (!spans.length) return null;
  const stops = Math.ceil(PROBES / spans.length);
  const xyz = spans.flatMap(({ from, to }) =>
    Array.from({ length: stops + 1 }, (_, stop) =>
      figure.pointAt(Math.min(from + ((to - from) * stop) / stops, to)),
    ).flat(),
  );
  return framing(xyz, like, size, { fill: 0.6, nearest: figure.isCloud ? figure.radius : 0 });
}

/** The pose that looks the way `like` does, at `target` from `distance` away. */
export function aimed(like: CameraState, target: Vector, distance: number): CameraState {
  const position = offsetOf(like)
    .setLength(distance)
    .add(new Vector3(...target));
  return { ...like, position: position.toArray(), target };
}

export function offsetOf({ position, target }: CameraState): Vector3 {
  return new Vector3(...position).sub(new Vector3(...target));
}

/** A pose part of the way from one to another. Distance changes by ratio, as zooming does. */
export function between(from: CameraState, to: CameraState, share: number): CameraState {
  const [start, end] = [offsetOf(from), offsetOf(to)];
  const distance = start.length() * (end.length() / start.length()) ** share;
  const target = new Vector3(...from.target).lerp(new Vector3(...to.target), share);
  const turned = start.normalize().lerp(end.normalize(), share);
  const direction = turned.lengthSq() > 0 ? turned : end;
  const position = direction.setLength(distance).add(target);
  return { ...to, position: position.toArray(), target: target.toArray() };
}
