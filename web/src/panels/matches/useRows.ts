import { useComputed, useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { useSize } from "../useSize.ts";

const SPARE_ROWS = 4;

/** A scrolling box of rows `height` pixels high, of which only those near sight need to exist. */
export function useRows(height: number) {
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  const scrolled = useSignal(0);
  const first = useComputed(() => Math.max(0, Math.floor(scrolled.value / height) - SPARE_ROWS));

  function onScroll() {
    scrolled.value = box.current?.scrollTop ?? 0;
  }

  return {
    box,
    size,
    onScroll,
    /** The rows to render, out of `count`. */
    rangeOf(count: number) {
      const start = Math.min(first.value, count);
      const seen = Math.ceil(size.value.height / height) + 2 * SPARE_ROWS;
      return { start, end: Math.min(count, start + seen) };
    },
    /** Scroll to put a row in the middle. */
    centre(row: number) {
      if (!box.current) return;
      const above = Math.max(Math.floor((box.current.clientHeight / height - 1) / 2), 0);
      box.current.scrollTop = (row - above) * height;
      onScroll();
    },
    /** Scroll as little as it takes to show a row, given a `header` that stays on top. */
    reveal(row: number, header = 0) {
      if (!box.current) return;
      const least = (row + 1) * height + header - box.current.clientHeight;
      box.current.scrollTop = Math.min(Math.max(box.current.scrollTop, least), row * height);
      onScroll();
    },
  };
}
