import { Vector3 } from "three";
import { expect, test } from "vitest";
import { Figure } from "../geometry/figure.ts";
import { coil, type Drawn, line, shapeOf } from "../testShapes.ts";
import { Batch } from "./batch.ts";
import { TUBE_INDICES_PER_VERTEX, TUBE_LAYOUT, writeTube } from "./tubeMesh.ts";

/** The signed volume of the tubes at a radius: positive only if their faces look outwards. */
function volume(radius: number, ...curves: Drawn["at"][]): number {
  const figure = new Figure(shapeOf(...curves.map((at) => ({ at, length: 9, samples: 201 }))));
  const batch = new Batch(TUBE_LAYOUT, TUBE_INDICES_PER_VERTEX, 16);
  const strands = figure.curves.map((curve) => {
    const samples = Array.from({ length: 201 }, (_, step) => curve.start + step);
    return { curve, samples, role: 0 };
  });
  writeTube(batch, figure, strands, 48);
  const corner = (index: number) => {
    const at = batch.indices[index] * batch.stride;
    const normal = new Vector3().fromArray(batch.vertices, at + 3);
    return new Vector3().fromArray(batch.vertices, at).addScaledVector(normal, radius);
  };
  let sum = 0;
  for (let index = 0; index < batch.geometry.drawRange.count; index += 3) {
    sum += corner(index).dot(corner(index + 1).cross(corner(index + 2))) / 6;
  }
  return sum;
}

test("a tube is closed, faces outwards and is as thick as asked all along", () => {
  const length = Math.hypot(20, 2 * Math.PI * 3 * 2);
  expect(volume(0.1, coil(3, 2)) / (Math.PI * 0.1 ** 2 * length)).toBeCloseTo(1, 1.7);
});

test("nothing is drawn between one strand and the next", () => {
  expect(volume(0.1, line(0), line(5, 5))).toBeCloseTo(2 * volume(0.1, line(0)), 4);
});

test("a curve that stands still, doubles back or heads for the eye is still a solid", () => {
  expect(volume(1, () => [1, 1, 1])).toBeGreaterThan(3);
  expect(volume(0.1, (share) => [0, 0, share])).toBeCloseTo(0.035, 2);
  expect(volume(0.1, (share) => [Math.abs(share - 0.5), 0, 0])).toBeGreaterThan(0);
});
