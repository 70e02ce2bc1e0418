/** The camera as plain arithmetic, for the loops that place and pick things on the screen. */

import { Matrix4, Vector3 } from "three";
import type { CameraState, Pixel, Vector } from "../types.ts";

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Nothing nearer than this share of the distance to the target is drawn. */
const NEAR_SHARE = 0.02;

export class Lens {
  /** The last point given to `look`: rightwards, upwards and away from the eye. */
  x = 0;
  y = 0;
  depth = 0;
  readonly width: number;
  readonly height: number;
  /** CSS pixels covered by one unit at depth 1. */
  readonly focal: number;
  /** From the eye to the target. */
  readonly distance: number;
  readonly near: number;
  readonly camera: CameraState;
  /** From model coordinates to the eye's, as WebGL wants it. */
  readonly view: Matrix4;

  constructor(camera: CameraState, { width, height }: Size) {
    const eye = new Vector3(...camera.position);
    const target = new Vector3(...camera.target);
    this.camera = camera;
    this.width = width;
    this.height = height;
    this.focal = height / 2 / Math.tan((camera.fov * Math.PI) / 360);
    this.distance = eye.distanceTo(target);
    this.near = this.distance * NEAR_SHARE;
    this.view = new Matrix4()
      .lookAt(eye, target, new Vector3(...camera.up))
      .setPosition(eye)
      .invert();
  }

  /** The same target from the same distance, looking down the z axis. */
  fromTheFront(): Lens {
    const [x, y, z] = this.camera.target;
    return new Lens({ ...this.camera, position: [x, y, z + this.distance], up: [0, 1, 0] }, this);
  }

  /** Leave a point's place before the eye in `x`, `y` and `depth`, allocating nothing. */
  look(x: number, y: number, z: number): void {
    const m = this.view.elements;
    this.x = m[0] * x + m[4] * y + m[8] * z + m[12];
    this.y = m[1] * x + m[5] * y + m[9] * z + m[13];
    this.depth = -(m[2] * x + m[6] * y + m[10] * z + m[14]);
  }

  lookAtSample(xyz: Float32Array, sample: number): void {
    this.look(xyz[3 * sample], xyz[3 * sample + 1], xyz[3 * sample + 2]);
  }

  get screenX(): number {
    return this.width / 2 + (this.x * this.focal) / this.depth;
  }

  get screenY(): number {
    return this.height / 2 - (this.y * this.focal) / this.depth;
  }

  get isOnScreen(): boolean {
    const reach = this.depth / (2 * this.focal);
    return (
      this.depth > this.near &&
      Math.abs(this.x) <= this.width * reach &&
      Math.abs(this.y) <= this.height * reach
    );
  }

  /** The samples within a square around a pixel. `look` is written out, as this visits them all. */
  samplesNear(xyz: Float32Array, at: Pixel, reach: number): number[] {
    const [xx, yx, zx, , xy, yy, zy, , xz, yz, zz, , xw, yw, zw] = this.view.elements;
    const { near } = this;
    const slopeX = (at.x - this.width / 2) / this.focal;
    const slopeY = (this.height / 2 - at.y) / this.focal;
    const slack = reach / this.focal;
    const samples: number[] = [];
    for (let index = 0; index < xyz.length; index += 3) {
      const x = xyz[index];
      const y = xyz[index + 1];
      const z = xyz[index + 2];
      const depth = -(zx * x + zy * y + zz * z + zw);
      if (Math.abs(xx * x + xy * y + xz * z + xw - slopeX * depth) > slack * depth) continue;
      if (Math.abs(yx * x + yy * y + yz * z + yw - slopeY * depth) > slack * depth) continue;
      if (depth > near) samples.push(index / 3);
    }
    return samples;
  }

  /** Where a point lands, or null if it is behind the eye. */
  project(point: Vector): Pixel | null {
    this.look(...point);
    return this.depth > this.near ? { x: this.screenX, y: this.screenY } : null;
  }
}
