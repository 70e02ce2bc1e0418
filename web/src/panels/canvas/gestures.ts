/** Mouse, pen and touch as one set of gestures. Points are CSS pixels within the element. */

import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";

export interface Point {
  x: number;
  y: number;
}

export interface Gestures {
  hover(at: Point | null): void;
  tap(at: Point, event: PointerEvent): void;
  drag(from: Point, to: Point, event: PointerEvent): void;
  /** Move the content by this much. */
  pan(by: Point): void;
  /** The factor scales the range that is shown. */
  zoom(factor: number, about: Point): void;
}

const TAP_SLOP = 4;
const WHEEL_PIXELS_PER_DOUBLING = 260;

export function useGestures(target: RefObject<HTMLElement | null>, gestures: Gestures): void {
  const latest = useRef(gestures);
  latest.current = gestures;
  useEffect(() => {
    const listening = new AbortController();
    if (target.current) listen(target.current, () => latest.current, listening.signal);
    return () => {
      listening.abort();
      latest.current.hover(null);
    };
  }, []);
}

function listen(element: HTMLElement, gestures: () => Gestures, signal: AbortSignal): void {
  const pressed = new Map<number, Point>();
  let start: Point | null = null;
  let phase: "tap" | "drag" | "pinch" = "tap";

  function pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  function press(event: PointerEvent) {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pointOf(event));
    start = pointOf(event);
    phase = pressed.size > 1 ? "pinch" : "tap";
  }

  function move(event: PointerEvent) {
    const now = pointOf(event);
    const before = pressed.get(event.pointerId);
    if (!before || !start) return gestures().hover(now);
    pressed.set(event.pointerId, now);
    if (phase === "tap" && distance(start, now) > TAP_SLOP) phase = "drag";
    if (phase === "drag") gestures().drag(start, now, event);
    const other = [...pressed.values()].find((point) => point !== now);
    if (!other) return;
    const middle = { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 };
    gestures().pan({ x: (now.x - before.x) / 2, y: (now.y - before.y) / 2 });
    gestures().zoom((distance(before, other) + 1) / (distance(now, other) + 1), middle);
  }

  function release(event: PointerEvent) {
    const wasPressed = pressed.delete(event.pointerId);
    if (wasPressed && phase === "tap" && event.type === "pointerup") {
      gestures().tap(pointOf(event), event);
    }
  }

  function wheel(event: WheelEvent) {
    event.preventDefault();
    const { deltaX, deltaY, shiftKey, ctrlKey } = event;
    if (shiftKey || Math.abs(deltaX) > Math.abs(deltaY)) {
      gestures().pan({ x: -(deltaX || deltaY), y: 0 });
    } else {
      const gain = ctrlKey ? 4 : 1; // a touchpad's pinch arrives as small steps with Ctrl
      gestures().zoom(2 ** ((gain * deltaY) / WHEEL_PIXELS_PER_DOUBLING), pointOf(event));
    }
    gestures().hover(pointOf(event));
  }

  element.addEventListener("pointerdown", press, { signal });
  element.addEventListener("pointermove", move, { signal });
  element.addEventListener("pointerup", release, { signal });
  element.addEventListener("pointercancel", release, { signal });
  element.addEventListener("pointerleave", () => gestures().hover(null), { signal });
  element.addEventListener("blur", () => gestures().hover(null), { signal });
  element.addEventListener("wheel", wheel, { signal, passive: false });
}

function distance(one: Point, other: Point): number {
  return Math.hypot(one.x - other.x, one.y - other.y);
}
