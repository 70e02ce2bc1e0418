/** The lit tube that curves and their highlighted ranges are drawn as. */

import { AlwaysDepth, LessEqualDepth, Mesh, type RawShaderMaterial } from "three";
import type { Figure } from "../geometry/figure.ts";
import type { Lens } from "../geometry/lens.ts";
import { Batch } from "./batch.ts";
import type { Shading } from "./shading.ts";
import { type Strand, TUBE_INDICES_PER_VERTEX, TUBE_LAYOUT, writeTube } from "./tubeMesh.ts";

const VERTEX = /* glsl */ `
uniform float radius;   // in CSS pixels, at the distance of the target
uniform float distanceToTarget;
uniform float focal;
in vec3 position;
in vec3 normal;
in vec4 symbol;
out vec3 facing;
out float veil;
centroid out float along;
// The record's offset and length, each as a high and a low part, which interpolation cannot blur.
out vec4 record;
out float drawnAs;

void main() {
  float role = symbol.w;
  vec4 centre = viewMatrix * vec4(position, 1.0);
  float depth = abs(centre.z);
  float pixels = radius * clamp(distanceToTarget / depth, 0.7, 1.6);
  if (role >= LIFTED) pixels = max(1.15 * pixels + 1.0, 2.5);
  if (role == LIFTED) pixels += 0.5;
  facing = mat3(viewMatrix) * normal;
  centre.xyz += facing * pixels * depth / focal;
  gl_Position = layered(projectionMatrix * centre, role);
  veil = veilAt(depth, role);
  along = symbol.x + 0.5;
  vec2 high = floor(symbol.yz / 4096.0);
  record = vec4(high, symbol.yz - 4096.0 * high);
  drawnAs = role;
}
`;

const FRAGMENT = /* glsl */ `
uniform float radius;
in vec3 facing;
in float veil;
centroid in float along;
in vec4 record;
in float drawnAs;
out vec4 pixel;

void main() {
  vec3 normal = normalize(facing);
  ivec2 place = 4096 * ivec2(round(record.xy)) + ivec2(round(record.zw));
  float length = float(place.y);
  vec3 colour = colourOf(place.x + int(along - length * floor(along / length)));
  float role = round(drawnAs);
  // The first highlight is the selection, which keeps its colours.
  if (role > HIGHLIGHT) colour = highlights[int(role - HIGHLIGHT)];
  colour = role == LINK ? mix(background, ink, 0.22) : lit(colour, normal, radius);
  // An outline sets a lifted record off from neighbours of its own colour.
  if (role == LIFTED) colour = mix(ink, colour, smoothstep(0.55, 0.8, abs(normal.z)));
  pixel = vec4(mix(colour, background, veil), 1.0);
}
`;

export class Tube {
  readonly batch: Batch;
  readonly object: Mesh<Batch["geometry"], RawShaderMaterial>;
  private readonly uniforms = {
    radius: { value: 1 },
    distanceToTarget: { value: 1 },
    focal: { value: 1 },
  };

  constructor(shading: Shading, leastVertices: number) {
    this.batch = new Batch(TUBE_LAYOUT, TUBE_INDICES_PER_VERTEX, leastVertices);
    this.object = new Mesh(this.batch.geometry, shading.material(VERTEX, FRAGMENT, this.uniforms));
  }

  write(
    figure: Figure,
    strands: readonly Strand[],
    lens: Lens,
    radius: number,
    sides: number,
  ): void {
    // A polygon is narrower than the circle through its corners.
    this.uniforms.radius.value = (radius * Math.PI) / (sides * Math.sin(Math.PI / sides));
    this.uniforms.distanceToTarget.value = lens.distance;
    this.uniforms.focal.value = lens.focal;
    // In a plane, later stretches pass over earlier ones instead of merging with them.
    this.object.material.depthFunc = figure.isFlat ? AlwaysDepth : LessEqualDepth;
    writeTube(this.batch, figure, strands, sides);
  }
}
