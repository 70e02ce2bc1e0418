import { IconButton } from "../controls/IconButton.tsx";
import type { Place } from "../domain/protocol.ts";
import { coverage, locate, placeRanges, type Sequences } from "../domain/sequences.ts";
import { counted, formatCount, shortened, symbolNoun } from "../domain/words.ts";
import { modelAlone } from "../state/actions.ts";
import { features } from "../state/features.ts";
import { select } from "../state/linking.ts";
import { isOutdated, sequences } from "../state/model.ts";
import {
  copyAsGiven,
  copyTraced,
  isOnMinusStrand,
  tracedFeature,
  tracedPlaces,
} from "../state/traced.ts";
import { litRanges, recordName } from "../state/view.ts";
import { BranchLetters } from "./BranchLetters.tsx";
import { BranchNote } from "./BranchNote.tsx";
import { KeywordNote } from "./KeywordNote.tsx";
import { LabelButton } from "./LabelButton.tsx";

const MOST_NAMED = 2;

function spanOf(all: Sequences, place: Place): string {
  const ranges = placeRanges(all, place);
  const first = formatCount(locate(all, ranges[0].start).number);
  const last = formatCount(locate(all, ranges[ranges.length - 1].end - 1).number);
  return first === last ? first : `${first}–${last}`;
}

/** Long names are shortened and a line breaks beside a range, so the positions can be read. */
function Where({ all, places }: { all: Sequences; places: Place[] }) {
  if (places.length > MOST_NAMED) return <strong>{counted(places.length, "range")}</strong>;
  return (
    <strong>
      {places.map((place, index) => (
        <span key={index} title={recordName(place.record)}>
          {index > 0 && " and "}
          {all.ids.length > 1 && `${shortened(recordName(place.record))} `}
          <span class="positions">{spanOf(all, place)}</span>
        </span>
      ))}
    </strong>
  );
}

export function SelectionBar() {
  const all = sequences.value;
  const pieces = tracedPlaces.value;
  if (!all || pieces.length === 0) return null;
  const length = coverage(litRanges.value);
  const feature = features.value[tracedFeature.value];
  const isSpliced = Boolean(feature) && pieces.length > 1;
  // A spliced gene is named and modelled by the stretch that holds it.
  const places = isSpliced ? [{ ...pieces[0], end: pieces[pieces.length - 1].end }] : pieces;
  const details = [
    feature && `${feature.kind} ${feature.name}`,
    counted(length, symbolNoun(all)) + (isSpliced ? ` in ${pieces.length} parts` : ""),
    isOnMinusStrand.value && "minus strand",
  ];
  return (
    <section class="card selection" aria-label="Selection">
      <BranchNote />
      <BranchLetters all={all} />
      <KeywordNote />
      <div class="row">
        <p role="status">
          <Where all={all} places={places} />{" "}
          <span class="hint">{details.filter(Boolean).join(", ")}</span>
        </p>
        <button type="button" onClick={copyTraced}>
          Copy FASTA
        </button>
        {(isSpliced || isOnMinusStrand.value) && (
          <button type="button" title="Each range as it stands in the input" onClick={copyAsGiven}>
            Copy as given
          </button>
        )}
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
        {!isOutdated.value && (
          <LabelButton place={places[0]} suggestion={feature?.name ?? spanOf(all, places[0])} />
        )}
        <IconButton icon="close" label="Clear the selection" onClick={() => select([])} />
      </div>
    </section>
  );
}
