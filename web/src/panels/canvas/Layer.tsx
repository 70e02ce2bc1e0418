import { effect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Size, useSize } from "../useSize.ts";

export type Pen = CanvasRenderingContext2D;
export type Painter = (pen: Pen, size: Size) => void;

/**
 * A canvas that covers its parent. It is painted again, at most once a frame, when a signal that
 * `paint` read has changed, so what follows the pointer belongs on a layer of its own.
 */
export function Layer({ paint }: { paint: Painter }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSize(canvas);

  useLayoutEffect(() => {
    let stopWatching = () => {};
    let frame = requestAnimationFrame(repaint);

    function repaint() {
      let isFirst = true;
      stopWatching();
      stopWatching = effect(() => {
        if (isFirst) draw(canvas.current?.getContext("2d"), size.value, paint);
        else frame = requestAnimationFrame(repaint);
        isFirst = false;
      });
    }

    return () => {
      cancelAnimationFrame(frame);
      stopWatching();
    };
  }, [paint]);

  return <canvas ref={canvas} class="layer" />;
}

function draw(pen: Pen | null | undefined, size: Size, paint: Painter): void {
  if (!pen || size.width < 1 || size.height < 1) return;
  const [width, height] = [size.width, size.height].map((n) => Math.round(n * devicePixelRatio));
  if (pen.canvas.width !== width || pen.canvas.height !== height) {
    Object.assign(pen.canvas, { width, height });
  }
  pen.reset();
  pen.scale(width / size.width, height / size.height);
  pen.textBaseline = "middle";
  paint(pen, size);
}

/** Write `text` in at most `room` pixels, cut short if need be. */
export function writeWithin(pen: Pen, text: string, x: number, y: number, room: number): void {
  const width = pen.measureText(text).width;
  if (width <= 1.15 * room) {
    pen.fillText(text, x, y, room);
    return;
  }
  const letters = [...text];
  const kept = Math.floor((letters.length * room) / width) - 1;
  if (kept >= 2) pen.fillText(`${letters.slice(0, kept).join("")}…`, x, y, room);
}
