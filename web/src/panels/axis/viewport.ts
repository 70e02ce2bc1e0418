import { computed, effect, signal, untracked } from "@preact/signals";
import { type Range, rangeBetween } from "../../domain/sequences.ts";
import { hover, marker } from "../../state/linking.ts";
import { litRanges } from "../../state/view.ts";
import { clamp, lengthOf, middleOf, panned, revealing, spanAround, zoomed } from "./spans.ts";

const CLOSEST = 3; // times the size at which symbols are easy to read
const LEAST_SEEN_SHARE = 1 / 100;

/** What a plot shows of the records, and how that follows the other views. */
export class Viewport {
  readonly width = signal(1);
  /** Whether the user is at work in this plot, which must then not move by itself. */
  readonly isActive = signal(false);
  private readonly isLaidOut = computed(() => this.width.value > 1);
  private readonly chosen = signal<Range | null>(null);

  /** `cell` is the width in pixels that shows one symbol well. `onSteer` hears where users go. */
  constructor(
    readonly total: number,
    private readonly cell: number,
    private readonly opens: "close" | "whole",
    private readonly onSteer?: (position: number) => void,
  ) {}

  private get readable(): number {
    return Math.max(1, this.width.value / this.cell);
  }

  private readonly resting = computed(() => {
    const length = this.opens === "close" ? this.readable : this.total;
    return this.chosen.value ?? spanAround(0, length, this.total);
  });

  /** Scrolls to a position hovered in another view, and back when the hover ends. */
  readonly shown = computed(() => {
    const span = this.resting.value;
    const focus = this.isActive.value ? null : hover.value;
    if (focus === null || (span.start <= focus && focus < span.end)) return span;
    return spanAround(focus + 0.5, lengthOf(span), this.total);
  });

  /** Stay on what is shown now, as the user starts or stops working here. */
  setActive(isActive: boolean): void {
    if (isActive && this.shown.value !== this.resting.value) this.chosen.value = this.shown.value;
    this.isActive.value = isActive;
  }

  /** Without an anchor, closes in on the selection if that is in sight. */
  zoom(factor: number, anchor?: number): void {
    const span = this.shown.value;
    const lit = litRanges.value.map(middleOf).find((at) => span.start <= at && at <= span.end);
    const about = anchor ?? lit ?? middleOf(span);
    this.chosen.value = zoomed(span, factor, about, this.total, this.readable / CLOSEST);
  }

  pan(by: number): void {
    this.steer(panned(this.shown.value, by, this.total));
  }

  centre(position: number): void {
    this.steer(spanAround(position, lengthOf(this.resting.value), this.total));
  }

  reveal(position: number): void {
    this.steer(revealing(this.shown.value, position, this.total));
  }

  /** The whole position nearest to a fractional one. */
  snap(position: number): number {
    return clamp(Math.floor(position), 0, this.total - 1);
  }

  /** Bring into sight the scanner and whatever another view selects. Returns a disposer. */
  follow(): () => void {
    const keepInSight = (target: () => Range | undefined) =>
      effect(() => {
        const range = target();
        if (range && this.isLaidOut.value)
          untracked(() => this.isActive.value || this.frame(range));
      });
    const stops = [
      keepInSight(() =>
        marker.value === null ? undefined : rangeBetween(marker.value, marker.value),
      ),
      keepInSight(() => litRanges.value[0]),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }

  private steer(span: Range): void {
    if (span.start !== this.shown.value.start) this.onSteer?.(middleOf(span));
    this.chosen.value = span;
  }

  private frame(range: Range): void {
    const span = this.resting.value;
    const isInside = span.start <= range.start && range.end <= span.end;
    const isSpeck = this.opens === "close" && lengthOf(range) < LEAST_SEEN_SHARE * lengthOf(span);
    if (isInside && !isSpeck) return;
    const least = this.opens === "close" ? this.readable : lengthOf(span);
    const length = Math.max(least, 1.2 * lengthOf(range));
    this.chosen.value = spanAround(middleOf(range), length, this.total);
  }
}
