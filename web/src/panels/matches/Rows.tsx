import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { Icon } from "../../controls/Icon.tsx";
import { arrayPlace } from "../../domain/matches.ts";
import type { Match, Place } from "../../domain/protocol.ts";
import type { Sequences } from "../../domain/sequences.ts";
import { formatCount } from "../../domain/words.ts";
import { HIGHLIGHT_COLOURS } from "../../scene/index.ts";
import { chooseMatch, chosenMatch } from "../../state/linking.ts";
import { coloursOf } from "../../state/matchColours.ts";
import { recordName } from "../../state/view.ts";
import { clamp } from "../axis/spans.ts";
import {
  COLUMNS,
  formatCopies,
  formatEvalue,
  formatIdentity,
  formatPlace,
  KIND_NAMES,
  matchLength,
  type Order,
  sortMatches,
} from "./columns.ts";
import { useRows } from "./useRows.ts";

const ROW_HEIGHT = 40;
const HEADER_HEIGHT = 30;
/** The least room for a record's name, in digits. More would push the last column out of sight. */
const NAME_WIDTH = 5;
const MOVES: Record<string, number> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -10,
  PageDown: 10,
  Home: -Infinity,
  End: Infinity,
};

/** The sortable table itself. Only the rows near sight exist, however many matches there are. */
export function Rows({ all, matches }: { all: Sequences; matches: Match[] }) {
  const order = useSignal<Order>({ column: "evalue", descends: false });
  const sorted = useMemo(() => sortMatches(matches, order.value), [matches, order.value]);
  const rows = useRows(ROW_HEIGHT);
  const chosen = sorted.findIndex(({ index }) => index === chosenMatch.value?.index);
  const { start, end } = rows.rangeOf(sorted.length);
  useLayoutEffect(() => rows.reveal(0), [sorted]);
  // The box shrinks when the aligned letters appear under it, which could hide the chosen row.
  useLayoutEffect(() => {
    if (chosen >= 0) rows.reveal(chosen, HEADER_HEIGHT);
  }, [chosenMatch.value, rows.size.value.height]);

  function onKeyDown(event: KeyboardEvent) {
    const to = clamp(chosen + MOVES[event.key], 0, sorted.length - 1);
    if (event.key in MOVES) chooseMatch(sorted[to]);
    else if (event.key === "Escape") chooseMatch(null);
    else return;
    event.preventDefault();
  }

  function heading(column: Order["column"]) {
    const isSorted = order.value.column === column;
    const descends = isSorted ? !order.value.descends : COLUMNS[column].descends;
    const direction = order.value.descends ? "descending" : "ascending";
    return (
      <th key={column} scope="col" class={column} aria-sort={isSorted ? direction : undefined}>
        <button
          type="button"
          class="quiet"
          onClick={() => {
            order.value = { column, descends };
          }}
        >
          {COLUMNS[column].title}
          {isSorted && <Icon name={order.value.descends ? "down" : "up"} />}
        </button>
      </th>
    );
  }

  const longest = Math.max(...all.ids.map((_, n) => all.starts[n + 1] - all.starts[n]));
  const placeWidth = 2 * formatCount(longest).length + (all.ids.length > 1 ? NAME_WIDTH : 1);
  const place = (where: Place, colour: string) => (
    <div class="place" style={{ "--mark": colour }}>
      {all.ids.length > 1 && (
        <span class="clipped" title={recordName(where.record)}>
          {recordName(where.record)}
        </span>
      )}
      {formatPlace(all, where)}
    </div>
  );

  return (
    <div class="match-rows" ref={rows.box} onScroll={rows.onScroll}>
      <table
        // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: ARIA allows a table as a grid
        role="grid"
        tabIndex={0}
        style={{ "--places": `${placeWidth}ch` }}
        aria-label="Matches"
        aria-rowcount={sorted.length + 1}
        aria-activedescendant={start <= chosen && chosen < end ? `match-${chosen}` : undefined}
        onKeyDown={onKeyDown}
      >
        <thead>
          <tr aria-rowindex={1} style={{ height: `${HEADER_HEIGHT}px` }}>
            {(Object.keys(COLUMNS) as Order["column"][]).map(heading)}
          </tr>
        </thead>
        <tbody
          style={{
            "--before": `${start * ROW_HEIGHT}px`,
            "--after": `${(sorted.length - end) * ROW_HEIGHT}px`,
          }}
        >
          {sorted.slice(start, end).map((match, offset) => (
            <tr
              key={match.index}
              id={`match-${start + offset}`}
              style={{ height: `${ROW_HEIGHT}px` }}
              aria-rowindex={start + offset + 2}
              aria-selected={start + offset === chosen}
              onClick={() => chooseMatch(start + offset === chosen ? null : match)}
            >
              <td>
                {KIND_NAMES[match.kind]}
                {match.period && <div class="hint">period {formatCount(match.period)}</div>}
              </td>
              <td>
                {match.isStacked ? (
                  place(arrayPlace(match), HIGHLIGHT_COLOURS.selection)
                ) : (
                  <>
                    {place(match.query, coloursOf(match)[0])}
                    {place(match.target, coloursOf(match)[1])}
                  </>
                )}
              </td>
              <td>
                {formatCount(matchLength(match))}
                {match.copies && <div class="hint">× {formatCopies(match.copies)}</div>}
              </td>
              <td>{formatIdentity(match.identity)}</td>
              <td>{formatEvalue(match.evalue)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
