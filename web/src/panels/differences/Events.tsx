import type { SharedDifference } from "../../domain/protocol.ts";
import { areSameRanges, placeRanges, type Sequences } from "../../domain/sequences.ts";
import { formatCount } from "../../domain/words.ts";
import { select, selection } from "../../state/linking.ts";
import { Shortened } from "./Shortened.tsx";

interface Props {
  all: Sequences;
  events: SharedDifference[];
  /** The records that are counted, if not all. */
  among?: number[];
}

/** Each difference once, largest first, with how many of the records have it. */
export function Events({ all, events, among }: Props) {
  const members = among && new Set(among);
  const total = among?.length ?? all.ids.length;

  function row({ title, where, records, places }: SharedDifference) {
    const count = members ? records.filter((record) => members.has(record)).length : records.length;
    const ranges = places.flatMap((place) => placeRanges(all, place));
    const isLit = areSameRanges(ranges, selection.value);
    return (
      <button
        type="button"
        class="quiet event"
        aria-pressed={isLit}
        onClick={() => select(isLit ? [] : ranges)}
      >
        <span class="what">{title}</span>
        <span class="row hint">
          {where}
          {all.ids.length > 2 && (
            <span class="share">
              in {formatCount(count)} of {formatCount(total)}
            </span>
          )}
        </span>
      </button>
    );
  }

  return <Shortened items={events.toSorted((a, b) => b.size - a.size)} row={row} />;
}
