/** The hover ring, the scanner, labels and a torus's square. Over the canvas they cost no frame. */

import type { Figure } from "../geometry/figure.ts";
import { crosshair } from "../geometry/lattice.ts";
import type { Lens } from "../geometry/lens.ts";
import { cornersOf } from "../geometry/torus.ts";
import { HIGHLIGHT_COLOURS, THEMES } from "../themes.ts";
import type { Pixel, Spot, ViewerEvents, ViewerProps } from "../types.ts";
import { SVG, set } from "./elements.ts";
import { LabelLayer } from "./labelLayer.ts";

const WINDOW_CORNERS = 96;
/** As a share of the view's shorter side. */
const GHOST_WIDTH = 0.045;

export class Overlay {
  readonly element = document.createElementNS(SVG, "svg");
  private readonly ghost = this.path("ghost");
  private readonly square = this.path("square");
  readonly labels: LabelLayer;
  private readonly window = this.path("window");
  private readonly marker = this.path("scanner");
  private readonly crosshair = this.path("crosshair");
  private readonly halo = this.path("halo");
  private readonly ring = this.path("hover");

  constructor(events: ViewerEvents) {
    this.labels = new LabelLayer(events);
    this.square.after(this.labels.element);
    this.element.ariaHidden = "true";
    this.element.style.cssText =
      "position:absolute;inset:0;width:100%;height:100%;pointer-events:none;touch-action:none;" +
      "fill:none;stroke-linecap:round;stroke-linejoin:round";
  }

  draw(figure: Figure | null, lens: Lens, props: ViewerProps, radius: number): void {
    const { ink, muted, background } = THEMES[props.theme];
    const { hover, scanner } = props;
    const rings = circles(pixelsOf(figure, lens, props, hover), Math.max(radius + 5, 10));
    set(this.ghost, {
      d: props.ghost ? lineThrough(props.ghost, lens) : "",
      stroke: muted,
      "stroke-width": Math.min(lens.width, lens.height) * GHOST_WIDTH,
      opacity: 0.2,
    });
    set(this.square, { d: squareOf(figure, lens), stroke: muted, "stroke-width": 1 });
    const lines = figure?.sheet && hover ? crosshair(figure.sheet, lens, hover.position) : "";
    set(this.crosshair, { d: lines, stroke: ink, "stroke-width": 1, opacity: 0.7 });
    set(this.halo, { d: rings, stroke: background, "stroke-width": 5 });
    set(this.ring, { d: rings, stroke: ink, "stroke-width": 2 });
    set(this.marker, {
      d: circles(pixelsOf(figure, lens, props, scanner), radius + 4),
      fill: HIGHLIGHT_COLOURS.selection,
      stroke: ink,
      "stroke-width": 2,
    });
    set(this.window, {
      d:
        figure && scanner && !props.hidden.includes(scanner.record)
          ? trail(figure, lens, scanner)
          : "",
      stroke: HIGHLIGHT_COLOURS.selection,
      "stroke-width": 2 * radius + 6,
      opacity: 0.6,
    });
  }

  private path(name: string): SVGPathElement {
    const path = this.element.appendChild(document.createElementNS(SVG, "path"));
    path.dataset.mark = name;
    return path;
  }
}

/** Where a spot is on the screen, once for each clone. */
export function pixelsOf(
  figure: Figure | null,
  lens: Lens,
  { hidden }: ViewerProps,
  spot: Spot | null,
): Pixel[] {
  if (!figure || !spot || hidden.includes(spot.record)) return [];
  return figure
    .spansBetween(spot.record, spot.position, spot.position)
    .flatMap(({ from }) => lens.project(figure.pointAt(from)) ?? []);
}

/** The edges of a map on a torus, as SVG path data. Empty for any other figure. */
export function squareOf(figure: Figure | null, lens: Lens): string {
  if (!figure?.period) return "";
  const corners = cornersOf(figure.period).flatMap((corner) => lens.project(corner) ?? []);
  return corners.length ? `M${corners.map(({ x, y }) => `${x},${y}`).join("L")}Z` : "";
}

function lineThrough(xyz: Float32Array, lens: Lens): string {
  const corners: string[] = [];
  for (let index = 0; index < xyz.length; index += 3) {
    const pixel = lens.project([xyz[index], xyz[index + 1], xyz[index + 2]]);
    if (pixel) corners.push(`${pixel.x.toFixed(1)},${pixel.y.toFixed(1)}`);
  }
  return corners.length ? `M${corners.join("L")}` : "";
}

function trail(figure: Figure, lens: Lens, scanner: Spot & { size: number }): string {
  const { record, position, size } = scanner;
  const lines = figure
    .spansBetween(record, position - size / 2, position + size / 2)
    .map((span) => {
      const corners = Array.from({ length: WINDOW_CORNERS + 1 }, (_, corner) => {
        const sample = span.from + ((span.to - span.from) * corner) / WINDOW_CORNERS;
        return lens.project(figure.pointAt(Math.min(sample, span.to))) ?? [];
      }).flat();
      return corners.map(({ x, y }, index) => `${index ? "L" : "M"}${x},${y}`).join("");
    });
  return lines.join("");
}

function circles(centres: readonly Pixel[], radius: number): string {
  const arc = `a${radius},${radius} 0 1 0`;
  return centres
    .map(({ x, y }) => `M${x - radius},${y}${arc} ${2 * radius},0${arc} ${-2 * radius},0`)
    .join("");
}
