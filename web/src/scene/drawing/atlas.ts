/** The texts of the icons, drawn once each into one texture at the size they are shown. */

import { CanvasTexture, LinearFilter } from "three";

import { FONT_FAMILY } from "../themes.ts";

/** The height of an icon, before any magnification. */
export const ICON_PIXELS = 16;

const FONT = `600 11px ${FONT_FAMILY}`;
const WIDTH = 1024;
const HEIGHT = 256;
const LONGEST_TEXT = 28;
const PADDING = 5;

/** A text's box in the texture, in device pixels. */
export interface Cell {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export class Atlas {
  readonly texture: CanvasTexture;
  private readonly context: CanvasRenderingContext2D;
  private readonly cells = new Map<string, Cell>();
  private ratio = 0;
  private x = 0;
  private y = 0;

  constructor() {
    const canvas = document.createElement("canvas");
    // Kept in main memory: an accelerated canvas would be read back for each upload.
    this.context = canvas.getContext("2d", {
      willReadFrequently: true,
    }) as CanvasRenderingContext2D;
    this.context.font = FONT;
    this.texture = new CanvasTexture(canvas);
    this.texture.flipY = false;
    this.texture.generateMipmaps = false;
    this.texture.minFilter = LinearFilter;
  }

  /** The width of a text's icon in CSS pixels: a disc for one letter, a pill for more. */
  widthOf(text: string): number {
    if (text.length === 1) return ICON_PIXELS;
    return Math.max(this.context.measureText(shortened(text)).width + 2 * PADDING, ICON_PIXELS);
  }

  /** The cell of each text, as far as they fit. Texts no longer in use make way when needed. */
  cellsOf(texts: ReadonlySet<string>, ratio: number): ReadonlyMap<string, Cell> {
    const addAll = () => [...texts].every((text) => this.cells.has(text) || this.add(text));
    if (texts.size && (ratio !== this.ratio || !addAll())) {
      this.clear(ratio);
      addAll();
    }
    return this.cells;
  }

  private clear(ratio: number): void {
    const { context } = this;
    if (ratio !== this.ratio) this.texture.dispose();
    this.ratio = ratio;
    this.cells.clear();
    this.x = this.y = 0;
    context.canvas.width = Math.ceil(WIDTH * Math.min(ratio, 4));
    context.canvas.height = Math.ceil(HEIGHT * ratio);
    context.scale(ratio, ratio);
    context.font = FONT;
    context.textAlign = "center";
    context.fillStyle = "#fff";
  }

  private add(text: string): boolean {
    const { context, ratio } = this;
    const width = Math.ceil(this.widthOf(text) * ratio);
    const height = Math.ceil(ICON_PIXELS * ratio);
    if (this.x + width > context.canvas.width) {
      this.x = 0;
      this.y += height;
    }
    if (this.y + height > context.canvas.height) return false;
    const capitalHeight = context.measureText("H").actualBoundingBoxAscent;
    const baseline = Math.round(this.y + (height + capitalHeight * ratio) / 2) / ratio;
    context.fillText(shortened(text), (this.x + width / 2) / ratio, baseline);
    this.cells.set(text, { x: this.x, y: this.y, width, height });
    this.x += width;
    this.texture.needsUpdate = true;
    return true;
  }
}

function shortened(text: string): string {
  const characters = [...text.slice(0, 2 * LONGEST_TEXT + 1)];
  if (characters.length <= LONGEST_TEXT) return text;
  return `${characters.slice(0, LONGEST_TEXT - 1).join("")}…`;
}
