/** What all shaders share: the colouring, the fog and the light. Colours stay in sRGB throughout. */

import {
  DataTexture,
  GLSL3,
  type IUniform,
  RawShaderMaterial,
  type ShaderMaterialParameters,
  Vector2,
  Vector3,
} from "three";
import { channels, HIGHLIGHT_COLOURS, type Highlight } from "../themes.ts";
import type { Colouring, ViewerProps } from "../types.ts";
import { indexImage } from "./indexImage.ts";

const PALETTE_SIZE = 256;

export const PLAIN: Colouring = { indices: Uint8Array.of(0), palette: Uint8Array.of(74, 134, 200) };

/** What a thing is drawn as, from the back to the front. Highlights come last, and share a layer. */
const LAYERS = ["link", "plain", "branch", "lifted"] as const;
const ROLES = [...LAYERS, ...Object.keys(HIGHLIGHT_COLOURS)];
export type Role = (typeof LAYERS)[number] | Highlight;

/** The number by which shaders know a role. */
export function roleOf(role: Role): number {
  return ROLES.indexOf(role);
}

// No shader has a `flat` varying: with indexed triangles, those are reported to stall Apple's GPUs.
const PRELUDE = /* glsl */ `
precision highp float;
precision highp int;
precision highp sampler2D;   // the default of 8 bits would make steps of the depths
uniform mat4 viewMatrix;
uniform mat4 projectionMatrix;
uniform sampler2D indices;
uniform sampler2D palette;
uniform int lastSymbol;
uniform int rowBits;     // of the image of indices
uniform int skipBits;
uniform vec3 highlights[4];
uniform vec3 background;
uniform vec3 ink;
uniform vec2 fog;        // the depth where it starts, and its gain for each unit beyond
uniform vec2 viewport;   // in device pixels
uniform float ratio;     // device pixels for each CSS pixel
uniform float fade;      // how far all that is not highlighted gives way

${LAYERS.map((role) => `const float ${role.toUpperCase()} = ${roleOf(role)}.0;`).join("\n")}
const float HIGHLIGHT = ${LAYERS.length}.0;   // the first one's role
const float LAYERS = HIGHLIGHT + 1.0;
const float FOG_LIMIT = 0.5;

vec3 colourOf(int symbol) {
  int entry = min(symbol, lastSymbol) >> skipBits;
  ivec2 cell = ivec2((entry >> 2) & ((1 << rowBits) - 1), entry >> (2 + rowBits));
  float index = dot(texelFetch(indices, cell, 0), vec4(equal(ivec4(entry & 3), ivec4(0, 1, 2, 3))));
  return texelFetch(palette, ivec2(index * 255.0 + 0.5, 0), 0).rgb;
}

// How much of the background shows in a thing at this depth.
float veilAt(float depth, float role) {
  float haze = FOG_LIMIT * clamp((depth - fog.x) * fog.y, 0.0, 1.0);
  return role > PLAIN ? 0.4 * haze : mix(haze, 1.0, fade);
}

// Each layer has its own part of the depth range, so none behind it can hide it.
vec4 layered(vec4 clip, float role) {
  clip.z = (clip.z + (HIGHLIGHT - 2.0 * min(role, HIGHLIGHT)) * clip.w) / LAYERS;
  return clip;
}

// A thing of a pixel or two in radius has no room for shading, and keeps its full colour.
vec3 lit(vec3 colour, vec3 normal, float radius) {
  float key = dot(normal, vec3(-0.40, 0.58, 0.71));
  float facing = clamp(normal.z, 0.0, 1.0);
  float gleam = max(dot(normal, vec3(-0.22, 0.31, 0.925)), 0.0);
  gleam *= gleam; gleam *= gleam; gleam *= gleam; gleam *= gleam; gleam *= gleam;
  vec3 shaded = colour * (0.54 + 0.34 * key + 0.26 * facing) + 0.36 * gleam;
  return mix(colour, shaded, min(0.4 * radius, 1.0));
}
`;

export class Shading {
  readonly uniforms = {
    indices: { value: new DataTexture() },
    palette: { value: new DataTexture(new Uint8Array(4 * PALETTE_SIZE), PALETTE_SIZE, 1) },
    lastSymbol: { value: 0 },
    rowBits: { value: 0 },
    skipBits: { value: 0 },
    highlights: { value: new Float32Array() },
    background: { value: new Vector3() },
    ink: { value: new Vector3() },
    fog: { value: new Vector2() },
    viewport: { value: new Vector2() },
    ratio: { value: 1 },
    fade: { value: 0 },
  };
  private colouring: Colouring | null = null;

  material(
    vertex: string,
    fragment: string,
    uniforms: Record<string, IUniform>,
    options: ShaderMaterialParameters = {},
  ): RawShaderMaterial {
    return new RawShaderMaterial({
      glslVersion: GLSL3,
      vertexShader: PRELUDE + vertex,
      fragmentShader: PRELUDE + fragment,
      uniforms: { ...this.uniforms, ...uniforms },
      ...options,
    });
  }

  highlight([query, target]: ViewerProps["matchColours"]): void {
    const colours = Object.values({ ...HIGHLIGHT_COLOURS, query, target });
    this.uniforms.highlights.value = Float32Array.from(colours.flatMap((hex) => channels(hex)));
  }

  /** `largestSide` is that of a texture on this graphics card. */
  colour(colouring: Colouring, largestSide: number): void {
    if (colouring === this.colouring) return;
    this.colouring = colouring;
    const { indices, palette, lastSymbol, rowBits, skipBits } = this.uniforms;
    const image = indexImage(colouring.indices, largestSide);
    indices.value.dispose();
    indices.value = new DataTexture(image.data, 1 << image.rowBits, image.rows);
    indices.value.needsUpdate = true;
    rowBits.value = image.rowBits;
    skipBits.value = image.skipBits;
    lastSymbol.value = Math.max(colouring.indices.length - 1, 0);

    const rgba = palette.value.image.data as Uint8Array;
    for (let entry = 0; 3 * entry < colouring.palette.length; entry++) {
      rgba.set(colouring.palette.subarray(3 * entry, 3 * entry + 3), 4 * entry);
    }
    palette.value.needsUpdate = true;
  }
}
