/** The rows of a table, as lit dots. */

import { Points, type RawShaderMaterial } from "three";
import type { Figure } from "../geometry/figure.ts";
import type { Lens } from "../geometry/lens.ts";
import { Batch } from "./batch.ts";
import type { Shading } from "./shading.ts";

const VERTEX = /* glsl */ `
uniform float radius;   // in CSS pixels, at the distance of the target
uniform float distanceToTarget;
in vec4 position;       // w is the row
out vec4 paint;

void main() {
  vec4 centre = viewMatrix * vec4(position.xyz, 1.0);
  gl_Position = layered(projectionMatrix * centre, PLAIN);
  gl_PointSize = 2.0 * ratio * radius * clamp(distanceToTarget / -centre.z, 0.7, 1.6);
  paint = vec4(colourOf(int(position.w)), veilAt(-centre.z, PLAIN));
}
`;

const FRAGMENT = /* glsl */ `
uniform float radius;
in vec4 paint;
out vec4 pixel;

void main() {
  vec2 outward = vec2(2.0, -2.0) * (gl_PointCoord - 0.5);
  float height = 1.0 - dot(outward, outward);
  if (height < 0.0) discard;
  vec3 colour = lit(paint.rgb, vec3(outward, sqrt(height)), radius);
  pixel = vec4(mix(colour, background, paint.a), 1.0);
}
`;

/** The share of the view that the dots would cover if none overlapped. */
const COVER = 0.16;
const RADIUS_PIXELS = { least: 0.9, most: 6 };
/** A prime larger than any table, so that stepping by it visits each row once, well scattered. */
const SCATTER = 2_654_435_761;
/** How many rows may be looked at for each one that may be drawn. */
const LOOKS_PER_DOT = 8;

export class Cloud {
  readonly batch = new Batch({ position: 4 }, 0, 1 << 15);
  readonly object: Points<Batch["geometry"], RawShaderMaterial>;
  private readonly uniforms = { radius: { value: 1 }, distanceToTarget: { value: 1 } };

  constructor(shading: Shading) {
    const material = shading.material(VERTEX, FRAGMENT, this.uniforms);
    this.object = new Points(this.batch.geometry, material);
  }

  get radius(): number {
    return this.uniforms.radius.value;
  }

  /** Write the rows that are on the screen, or a fair sample of `budget` of them. */
  write({ xyz, count }: Figure, lens: Lens, budget: number): void {
    this.batch.reserve(Math.min(count, budget));
    const { vertices } = this.batch;
    const step = SCATTER % count;
    const looks = Math.min(count, LOOKS_PER_DOT * budget);
    let written = 0;
    let looked = 0;
    for (let row = 0; looked < looks && written < budget; looked++) {
      lens.lookAtSample(xyz, row);
      if (lens.isOnScreen) {
        vertices[4 * written] = xyz[3 * row];
        vertices[4 * written + 1] = xyz[3 * row + 1];
        vertices[4 * written + 2] = xyz[3 * row + 2];
        vertices[4 * written++ + 3] = row;
      }
      row += row + step < count ? step : step - count;
    }
    this.batch.commit(written);

    const onScreen = Math.max((written * count) / looked, 1);
    const roomFor = Math.sqrt((COVER * lens.width * lens.height) / (Math.PI * onScreen));
    this.uniforms.radius.value = Math.min(
      Math.max(roomFor, RADIUS_PIXELS.least),
      RADIUS_PIXELS.most,
    );
    this.uniforms.distanceToTarget.value = lens.distance;
  }
}
