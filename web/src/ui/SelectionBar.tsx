import { IconButton } from "../controls/IconButton.tsx";
import type { Place } from "../domain/protocol.ts";
import { coverage, locate, placeRanges, type Sequences } from "../domain/sequences.ts";
import { counted, formatCount, symbolNoun } from "../domain/words.ts";
import { modelAlone } from "../state/actions.ts";
import { copySelection } from "../state/exports.ts";
import { select } from "../state/linking.ts";
import { isOutdated, sequences } from "../state/model.ts";
import { litPlaces } from "../state/stage.ts";
import { litRanges, recordName } from "../state/view.ts";
import { BranchNote } from "./BranchNote.tsx";

const MOST_NAMED = 2;

function describe(all: Sequences, place: Place): string {
  const ranges = placeRanges(all, place);
  const first = formatCount(locate(all, ranges[0].start).number);
  const last = formatCount(locate(all, ranges[ranges.length - 1].end - 1).number);
  const span = first === last ? first : `${first}–${last}`;
  return all.ids.length > 1 ? `${recordName(place.record)} ${span}` : span;
}

export function SelectionBar() {
  const all = sequences.value;
  const places = litPlaces.value;
  if (!all || places.length === 0) return null;
  const length = coverage(litRanges.value);
  const where =
    places.length > MOST_NAMED
      ? counted(places.length, "range")
      : places.map((place) => describe(all, place)).join(" and ");
  return (
    <section class="card selection" aria-label="Selection">
      <BranchNote />
      <div class="row">
        <p class="clipped" role="status" title={where}>
          <strong>{where}</strong> <span class="hint">{counted(length, symbolNoun(all))}</span>
        </p>
        <button type="button" onClick={copySelection}>
          Copy FASTA
        </button>
        <button
          type="button"
          disabled={length < 2 || isOutdated.value}
          title={
            isOutdated.value ? "This curve is of an earlier input. Press Run first." : undefined
          }
          onClick={() => modelAlone(places)}
        >
          Model alone
        </button>
        <IconButton icon="close" label="Clear the selection" onClick={() => select([])} />
      </div>
    </section>
  );
}
