/** Camera poses that show given points whole. */

import { Vector3 } from "three";
import type { CameraState, Place, Vector } from "../types.ts";
import { type Bounded, boundsOf, type Figure } from "./figure.ts";
import { Lens, type Size } from "./lens.ts";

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
  { xyz, centre, radius }: Bounded,
  like: CameraState,
  size: Size,
  { fill = 0.86, nearest = 0 } = {},
): CameraState {
  const lens = new Lens(aimed(like, centre, radius), size);
  const slopeX = (fill * size.width) / (2 * lens.focal);
  const slopeY = (fill * size.height) / (2 * lens.focal);
  // Each side of the view's pyramid is pushed in until it touches a point.
  let [left, right, bottom, top] = [Infinity, -Infinity, Infinity, -Infinity];
  for (let sample = 0; sample < xyz.length / 3; sample++) {
    lens.lookAtSample(xyz, sample);
    const beyond = lens.depth - radius;
    left = Math.min(left, lens.x + slopeX * beyond);
    right = Math.max(right, lens.x - slopeX * beyond);
    bottom = Math.min(bottom, lens.y + slopeY * beyond);
    top = Math.max(top, lens.y - slopeY * beyond);
  }
  const middle = new Vector3((left + right) / 2, (bottom + top) / 2, -radius);
  const fitting = Math.max((right - left) / (2 * slopeX), (top - bottom) / (2 * slopeY));
  // Keep the camera outside the shape, even when a long one is seen end-on.
  const distance = Math.max(fitting, nearest, 1.2 * radius);
  return aimed(like, middle.applyMatrix4(lens.view.clone().invert()).toArray(), distance);
}

/** The pose that shows some ranges with a little of their surroundings, or null if none exists. */
export function framingOfPlaces(
  figure: Figure,
  places: readonly Place[],
  like: CameraState,
  size: Size,
  fill = 0.6,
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
  return framing(boundsOf(Float32Array.from(xyz)), like, size, {
    fill,
    nearest: figure.isCloud ? figure.radius : 0,
  });
}

/** The pose that looks the way `like` does, at `target` from `distance` away. */
export function aimed(like: CameraState, target: Vector, distance: number): CameraState {
  const position = offsetOf(like)
    .setLength(distance)
    .add(new Vector3(...target));
  return { ...like, position: position.toArray(), target };
}

/** `pose` with its target and its distance, but seen from the side that `like` is. */
export function turnedLike(pose: CameraState, like: CameraState): CameraState {
  return aimed(like, pose.target, offsetOf(pose).length());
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
