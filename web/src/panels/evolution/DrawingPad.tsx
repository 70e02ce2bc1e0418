import { useRef, useState } from "preact/hooks";
import { aimAtStroke } from "../../state/evolution.ts";

type Point = readonly [x: number, y: number];

/** In CSS pixels. Shorter steps are a hand's tremor, and a smaller stroke is a tap. */
const LEAST_STEP = 4;
const LEAST_EXTENT = 24;

function extentOf(stroke: Point[]): number {
  return stroke.reduce(
    (most, [x, y]) => Math.max(most, Math.hypot(x - stroke[0][0], y - stroke[0][1])),
    0,
  );
}

/** Takes one stroke, which becomes the target when the pointer is lifted. */
export function DrawingPad() {
  const [stroke, setStroke] = useState<Point[]>([]);
  const drawing = useRef<{ pointer: number; points: Point[] } | null>(null);

  function extend(event: PointerEvent) {
    if (drawing.current?.pointer !== event.pointerId) return;
    const { points } = drawing.current;
    const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
    for (const { clientX, clientY } of [...(event.getCoalescedEvents?.() ?? []), event]) {
      const [x, y] = [clientX - left, clientY - top];
      const last = points.at(-1);
      if (!last || Math.hypot(x - last[0], y - last[1]) >= LEAST_STEP) points.push([x, y]);
    }
    setStroke([...points]);
  }

  function start(event: PointerEvent) {
    if (drawing.current || event.button !== 0) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    drawing.current = { pointer: event.pointerId, points: [] };
    extend(event);
  }

  function end(event: PointerEvent) {
    if (drawing.current?.pointer !== event.pointerId) return;
    const { points } = drawing.current;
    drawing.current = null;
    if (event.type === "pointercancel" || extentOf(points) < LEAST_EXTENT) setStroke([]);
    else void aimAtStroke(Float32Array.from(points.flatMap(([x, y]) => [x, -y])));
  }

  return (
    <div
      class="drawing-pad"
      role="img"
      aria-label="Drawing pad"
      onPointerDown={start}
      onPointerMove={extend}
      onPointerUp={end}
      onPointerCancel={end}
    >
      <svg aria-hidden="true">
        <polyline points={stroke.join(" ")} />
      </svg>
      {stroke.length === 0 && (
        <p class="evolution-note">
          <strong>Draw a line here, in one stroke</strong>
          or pick a shape. GMS finds letters whose curve follows it.
        </p>
      )}
    </div>
  );
}
