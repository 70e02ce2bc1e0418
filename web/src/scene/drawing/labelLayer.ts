/** Labels over the canvas as SVG, and the same on the canvas of a picture. */

import type { Figure } from "../geometry/figure.ts";
import { type LabelMarks, type LabelText, labelMarks } from "../geometry/labels.ts";
import type { Lens } from "../geometry/lens.ts";
import { THEMES } from "../themes.ts";
import type { Pixel, ViewerEvents, ViewerProps } from "../types.ts";
import { childrenFor, SVG, set } from "./elements.ts";

/** The widths that gms_core allows for are those of these fonts. */
export const FONT_FAMILY = "Helvetica, Arial, sans-serif";
const MOST_OBSTACLES = 1500;
const LEAST_DRAG_PIXELS = 3;

/** With `avoidsShape`, labels that would cover the shape change sides or are left out. */
export function marksOf(
  figure: Figure | null,
  lens: Lens,
  { labels, hidden }: ViewerProps,
  radius: number,
  avoidsShape = false,
): LabelMarks {
  function locate(record: number, position: number): Pixel | null {
    const length = figure?.lengths[record];
    if (!figure || !length || hidden.includes(record)) return null;
    // Past its end, a range goes on round a circle.
    const spanAt = (at: number) => figure.spansBetween(record, at, at)[0];
    const span = spanAt(position) ?? spanAt((position + length) % length);
    return span ? lens.project(figure.pointAt(span.from)) : null;
  }
  const count = figure && avoidsShape && labels.length > 0 ? figure.count : 0;
  const stride = Math.ceil(count / MOST_OBSTACLES);
  const obstacles: Pixel[] = [];
  for (let sample = 0; figure && sample < count; sample += stride) {
    const pixel = lens.project(figure.pointAt(sample));
    if (pixel) obstacles.push(pixel);
  }
  const { width, height } = lens;
  const lengths = figure?.lengths ?? [];
  return labelMarks(labels, { width, height, radius, lengths, locate, obstacles });
}

/** Each line's path data, colour and width, from the back to the front. */
function strokesOf({ leaders, bands, arrows }: LabelMarks, props: ViewerProps) {
  const { ink, muted, background } = THEMES[props.theme];
  return [
    [leaders, muted, 0.8] as const,
    ...[...bands].map(([colour, path]) => [path, colour || ink, colour ? 2.4 : 1.3] as const),
    [arrows, background, 3.2] as const,
    [arrows, ink, 1.3] as const,
  ];
}

export function paintLabels(
  context: OffscreenCanvasRenderingContext2D,
  marks: LabelMarks,
  props: ViewerProps,
): void {
  const { ink, muted } = THEMES[props.theme];
  Object.assign(context, { lineCap: "round", lineJoin: "round", textBaseline: "middle" });
  for (const [path, strokeStyle, lineWidth] of strokesOf(marks, props)) {
    Object.assign(context, { strokeStyle, lineWidth }).stroke(new Path2D(path));
  }
  for (const { x, y, caption } of marks.texts) {
    context.font = `${caption.bold ? 700 : 400} ${caption.size}px ${FONT_FAMILY}`;
    context.textAlign = caption.align === "middle" ? "center" : caption.align;
    context.fillStyle = caption.muted ? muted : ink;
    context.fillText(caption.text, x, y);
  }
}

export class LabelLayer {
  readonly element = document.createElementNS(SVG, "g");
  private readonly lines = this.element.appendChild(document.createElementNS(SVG, "g"));
  private readonly texts = this.element.appendChild(document.createElementNS(SVG, "g"));
  private shown: readonly LabelText[] = [];

  constructor(private readonly events: ViewerEvents) {
    this.element.dataset.mark = "labels";
    set(this.texts, { "font-family": FONT_FAMILY, "paint-order": "stroke", "stroke-width": 3 });
    this.texts.addEventListener("pointerdown", (event) => this.grab(event));
  }

  draw(marks: LabelMarks, props: ViewerProps): void {
    const { ink, muted, background } = THEMES[props.theme];
    const strokes = strokesOf(marks, props);
    childrenFor(this.lines, "path", strokes.length).forEach((element, index) => {
      const [d, stroke, width] = strokes[index];
      set(element, { d, stroke, "stroke-width": width });
    });
    this.shown = marks.texts;
    set(this.texts, { stroke: background });
    childrenFor(this.texts, "text", marks.texts.length).forEach((element, index) => {
      const { x, y, caption, own } = marks.texts[index];
      const isMovable = own !== null && this.events.onLabelMove;
      set(element, {
        transform: `translate(${x.toFixed(1)},${y.toFixed(1)})`,
        fill: caption.muted ? muted : ink,
        "font-size": caption.size,
        "font-weight": caption.bold ? 700 : 400,
        "text-anchor": caption.align,
        "dominant-baseline": "central",
        "pointer-events": isMovable ? "all" : "none",
        cursor: "move",
      });
      if (element.textContent !== caption.text) element.textContent = caption.text;
    });
  }

  /** One of the user's labels follows the pointer. A press that stays put picks it. */
  private grab(down: PointerEvent): void {
    const element = down.target as SVGElement;
    const label = this.shown[[...this.texts.children].indexOf(element)];
    if (label?.own == null) return;
    const { own, caption } = label;
    const drag = new AbortController();
    const { signal } = drag;
    const way = ({ clientX, clientY }: PointerEvent) => [
      clientX - down.clientX,
      clientY - down.clientY,
    ];
    const follow = (event: PointerEvent) => {
      const [dx, dy] = way(event);
      set(element, { transform: `translate(${label.x + dx},${label.y + dy})` });
    };
    const release = (event: PointerEvent) => {
      const [dx, dy] = way(event);
      drag.abort();
      if (Math.hypot(dx, dy) < LEAST_DRAG_PIXELS) this.events.onLabelPick?.(own);
      else
        this.events.onLabelMove?.(own, [Math.round(caption.dx + dx), Math.round(caption.dy + dy)]);
    };
    down.preventDefault();
    element.setPointerCapture(down.pointerId);
    element.addEventListener("pointermove", follow, { signal });
    element.addEventListener("pointerup", release, { signal });
    element.addEventListener("pointercancel", () => drag.abort(), { signal });
  }
}
