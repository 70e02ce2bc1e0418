/** The letters that are printed on a sheet: an atlas of glyphs, and each cell's place in it. */

import { CanvasTexture, DataTexture, RedFormat, type Texture } from "three";
import type { ViewerProps } from "../types.ts";

/** Glyphs on a side of the atlas. The first is blank. */
const GLYPHS = 16;
const GLYPH_PIXELS = 64;
const ROW_BITS = 11;
const BLANKS = new Set(["-", "\u2423"]);

/** `letterAt` is how much ink lies at a place on the grid. It fades out where cells are small. */
export const LETTERING = /* glsl */ `
uniform sampler2D glyphs;
uniform sampler2D glyphOfCell;
uniform bool isLettered;

float letterAt(vec2 onGrid, int cell) {
  vec2 dx = dFdx(onGrid), dy = dFdy(onGrid);
  float pixels = 1.0 / (ratio * max(length(vec2(dx.x, dy.x)), length(vec2(dx.y, dy.y))));
  if (!isLettered || pixels < 6.0) return 0.0;
  ivec2 texel = ivec2(cell & ${2 ** ROW_BITS - 1}, cell >> ${ROW_BITS});
  int glyph = int(texelFetch(glyphOfCell, texel, 0).r * 255.0 + 0.5);
  vec2 within = fract(onGrid).yx;
  if (!gl_FrontFacing) within.x = 1.0 - within.x;
  vec2 place = vec2(glyph % ${GLYPHS}, glyph / ${GLYPHS}) + within;
  float side = ${GLYPHS}.0;
  float amount = textureGrad(glyphs, place / side, 0.5 * dx.yx / side, 0.5 * dy.yx / side).a;
  return amount * smoothstep(6.0, 10.0, pixels);
}
`;

export class Lettering {
  readonly uniforms = {
    glyphs: { value: null as Texture | null },
    glyphOfCell: { value: null as Texture | null },
    isLettered: { value: false },
  };
  private written: { symbolAt: ViewerProps["symbolAt"]; cells: number } | null = null;

  /** Only single characters are printed, so a picture or a grid of words has no letters. */
  write(symbolAt: ViewerProps["symbolAt"], cells: number): void {
    if (this.written?.symbolAt === symbolAt && this.written.cells === cells) return;
    this.written = { symbolAt, cells };
    const rows = Math.ceil(cells / 2 ** ROW_BITS);
    const glyphOfCell = new Uint8Array(rows << ROW_BITS);
    const numbers = new Map<string, number>();
    const letters = [""];
    for (let cell = 0; symbolAt && cell < cells; cell++) {
      const symbol = symbolAt(0, cell) ?? "";
      if (!numbers.has(symbol)) {
        const fits = [...symbol].length === 1 && letters.length < GLYPHS ** 2;
        numbers.set(symbol, fits && !BLANKS.has(symbol) ? letters.push(symbol) - 1 : 0);
      }
      glyphOfCell[cell] = numbers.get(symbol) ?? 0;
    }
    const { uniforms } = this;
    uniforms.isLettered.value = letters.length > 1;
    if (!uniforms.isLettered.value) return;
    uniforms.glyphs.value?.dispose();
    uniforms.glyphOfCell.value?.dispose();
    uniforms.glyphs.value = atlasOf(letters);
    uniforms.glyphOfCell.value = new DataTexture(glyphOfCell, 1 << ROW_BITS, rows, RedFormat);
    uniforms.glyphOfCell.value.needsUpdate = true;
  }
}

function atlasOf(letters: readonly string[]): Texture {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = GLYPHS * GLYPH_PIXELS;
  const pen = canvas.getContext("2d");
  const font = `600 ${0.8 * GLYPH_PIXELS}px system-ui, sans-serif`;
  Object.assign(pen ?? {}, { font, textAlign: "center", textBaseline: "middle" });
  letters.forEach((letter, glyph) => {
    const [x, y] = [(glyph % GLYPHS) + 0.5, Math.floor(glyph / GLYPHS) + 0.55];
    pen?.fillText(letter, x * GLYPH_PIXELS, y * GLYPH_PIXELS, 0.85 * GLYPH_PIXELS);
  });
  return Object.assign(new CanvasTexture(canvas), { flipY: false });
}
