/** Things of a fixed size that face the eye: lettered icons, beads and the dots of highlights. */

import { Mesh, type RawShaderMaterial } from "three";
import type { Vector } from "../types.ts";
import { Atlas } from "./atlas.ts";
import { Batch } from "./batch.ts";
import type { Shading } from "./shading.ts";

export interface Badge {
  readonly point: Vector;
  /** Its index among the symbols of all records, which gives its colour. */
  readonly symbol: number;
  readonly role: number;
  /** Whether it takes the colour of its role rather than of its symbol. */
  readonly isMarker: boolean;
  readonly text: string;
  /** In CSS pixels, where it has no text. */
  readonly diameter: number;
}

const VERTEX = /* glsl */ `
uniform float focal;
uniform float lift;   // in CSS pixels towards the eye, to clear the tube
in vec3 position;
in vec2 corner;
in vec4 cell;         // of the atlas; x is negative without a text
in vec2 symbol;       // the index, or -1 for a marker; and the role
out vec2 inside;
out vec4 box;
out vec4 paint;

void main() {
  float role = symbol.y;
  vec4 centre = viewMatrix * vec4(position, 1.0);
  float depth = -centre.z;
  centre.xyz *= 1.0 - (lift + (cell.x < 0.0 ? 0.5 : 2.5) * cell.w / ratio) / focal;
  vec4 clip = layered(projectionMatrix * centre, role);
  vec2 origin = (clip.xy / clip.w * 0.5 + 0.5) * viewport - 0.5 * cell.zw;
  // Text is crisp only on whole pixels.
  if (cell.x >= 0.0) origin = floor(origin + 0.5);
  inside = corner * cell.zw;
  gl_Position = vec4((origin + inside) / viewport * 2.0 - 1.0, clip.z / clip.w, 1.0);
  box = cell;
  vec3 colour = symbol.x < 0.0 ? highlights[int(role - HIGHLIGHT)] : colourOf(int(symbol.x));
  paint = vec4(colour, veilAt(depth, role));
}
`;

const FRAGMENT = /* glsl */ `
uniform sampler2D atlas;
in vec2 inside;
in vec4 box;
in vec4 paint;
out vec4 pixel;

void main() {
  float radius = 0.5 * box.w;
  vec2 outward = inside - vec2(clamp(inside.x, radius, box.z - radius), radius);
  float cover = clamp(radius - length(outward), 0.0, 1.0);
  if (cover < 0.1) discard;
  outward /= radius;
  vec3 colour = lit(paint.rgb, vec3(outward, sqrt(max(1.0 - dot(outward, outward), 0.0))), radius);
  if (box.x > -0.5) {
    float ink = texelFetch(atlas, ivec2(box.xy + vec2(inside.x, box.w - inside.y)), 0).a;
    bool isPale = dot(paint.rgb * paint.rgb, vec3(0.21, 0.72, 0.07)) > 0.27;
    colour = mix(mix(colour, paint.rgb, 0.5), vec3(isPale ? 0.04 : 1.0), ink);
  }
  pixel = vec4(mix(colour, background, paint.a), cover);
}
`;

const CORNERS = [0, 0, 1, 0, 0, 1, 1, 1];
const TRIANGLES = [0, 1, 2, 2, 1, 3];

/** Icons grow with the tube, in a few steps since each has the texts drawn anew. */
export function magnification(tubeRadius: number): number {
  return Math.min(Math.max(Math.round(tubeRadius) / 4, 1), 1.5);
}

export class Badges {
  readonly atlas = new Atlas();
  readonly batch = new Batch({ position: 3, corner: 2, cell: 4, symbol: 2 }, 1.5, 1 << 15);
  readonly object: Mesh<Batch["geometry"], RawShaderMaterial>;
  /** How many of the last frame's badges had a text. */
  lettered = 0;
  private readonly uniforms = {
    atlas: { value: this.atlas.texture },
    focal: { value: 1 },
    lift: { value: 0 },
  };

  constructor(shading: Shading) {
    const material = shading.material(VERTEX, FRAGMENT, this.uniforms, { transparent: true });
    this.object = new Mesh(this.batch.geometry, material);
  }

  /** Give the farthest first, so that soft edges blend with what is behind them. */
  write(badges: readonly Badge[], focal: number, tubeRadius: number, ratio: number): void {
    const texts = new Set(badges.map(({ text }) => text).filter(Boolean));
    const cells = this.atlas.cellsOf(texts, ratio * magnification(tubeRadius));
    this.uniforms.focal.value = focal;
    this.uniforms.lift.value = 1.5 * tubeRadius;
    this.lettered = 0;
    this.batch.reserve(4 * badges.length);
    const { vertices, indices } = this.batch;
    let at = 0;
    badges.forEach(({ point, symbol, role, isMarker, text, diameter }, index) => {
      const cell = cells.get(text);
      if (cell) this.lettered++;
      for (let corner = 0; corner < CORNERS.length; corner += 2) {
        vertices[at++] = point[0];
        vertices[at++] = point[1];
        vertices[at++] = point[2];
        vertices[at++] = CORNERS[corner];
        vertices[at++] = CORNERS[corner + 1];
        vertices[at++] = cell?.x ?? -1;
        vertices[at++] = cell?.y ?? -1;
        vertices[at++] = cell?.width ?? diameter * ratio;
        vertices[at++] = cell?.height ?? diameter * ratio;
        vertices[at++] = isMarker ? -1 : symbol;
        vertices[at++] = role;
      }
      for (let corner = 0; corner < TRIANGLES.length; corner++) {
        indices[6 * index + corner] = 4 * index + TRIANGLES[corner];
      }
    });
    this.batch.commit(4 * badges.length, 6 * badges.length);
  }
}
