import { useComputed } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { Match } from "../../domain/protocol.ts";
import { locate, type Sequences } from "../../domain/sequences.ts";
import { formatCount } from "../../domain/words.ts";
import { call } from "../../state/engine.ts";
import { chosenMatch, hover } from "../../state/linking.ts";
import { matches } from "../../state/model.ts";
import { ColourByButton } from "../ColourByButton.tsx";
import { useReply } from "../useReply.ts";
import { useRows } from "./useRows.ts";
import "./matches.css";

const ROW_HEIGHT = 15;
/** Rows are asked for in blocks of so many, so that a small scroll needs no new ones. */
const BLOCK = 16;

/** An array's units under their consensus. Python aligns only the rows near sight. */
export function UnitStack({ all, match }: { all: Sequences; match: Match }) {
  const rows = useRows(ROW_HEIGHT);
  const start = useComputed(() => BLOCK * Math.floor(rows.rangeOf(Infinity).start / BLOCK));
  const end = useComputed(() => BLOCK * Math.ceil(rows.rangeOf(Infinity).end / BLOCK));
  const reply = useReply(() => {
    const chosen = matches.value && chosenMatch.value;
    if (!chosen?.isStacked) return null;
    const asked = { index: chosen.index, start: start.value, end: end.value };
    return () => call("finding.units", asked);
  });
  useLayoutEffect(() => rows.reveal(0), [match]);
  const stack = reply.value?.index === match.index ? reply.value : null;
  const gutter = { width: `${formatCount(all.codes.length).length + 1}ch` };

  return (
    <div class="alignment">
      <div class="row">
        <p class="hint grow">
          The units under their consensus. Differences are marked, and a bar is an insertion.
        </p>
        <ColourByButton scheme="unit" />
      </div>
      <section
        ref={rows.box}
        class="stack"
        aria-label="Units"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        onScroll={rows.onScroll}
        onPointerLeave={() => {
          hover.value = null;
        }}
      >
        {stack && (
          <div class="sheet" style={{ height: `${(stack.count + 1) * ROW_HEIGHT + 6}px` }}>
            <div class="consensus">
              <small style={gutter} />
              {stack.consensus}
            </div>
            <div style={{ paddingTop: `${stack.first * ROW_HEIGHT}px` }}>
              {stack.rows.map(({ position, runs }, offset) => (
                <div
                  key={stack.first + offset}
                  class="unit"
                  onPointerEnter={() => {
                    hover.value = position;
                  }}
                >
                  <small style={gutter}>{formatCount(locate(all, position).number)}</small>
                  {runs.map(({ kind, text }, at) => {
                    if (kind === "same") return text;
                    return kind === "inserted" ? (
                      <span key={at} class={kind} title={`Inserted: ${text}`} />
                    ) : (
                      <span key={at} class={kind}>
                        {text}
                      </span>
                    );
                  })}
                </div>
              ))}
            </div>
          </div>
        )}
      </section>
    </div>
  );
}
