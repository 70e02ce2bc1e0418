import { Icon } from "../controls/Icon.tsx";
import type { Stretch } from "../domain/protocol.ts";
import { locate, placeRanges, type Sequences } from "../domain/sequences.ts";
import { counted, formatCount, symbolNoun } from "../domain/words.ts";
import { call } from "../state/engine.ts";
import { download } from "../state/exports.ts";
import { select, selection } from "../state/linking.ts";
import { finished } from "../state/model.ts";
import { report } from "../state/notices.ts";
import { recordName } from "../state/view.ts";
import { Shortened } from "./differences/Shortened.tsx";
import { useReply } from "./useReply.ts";
import { withSequences } from "./withSequences.tsx";
import "./differences/differences.css";

const EXTENSIONS = ["bed", "tsv"] as const;
const MOST_FEATURES = 8;

async function save(extension: (typeof EXTENSIONS)[number]): Promise<void> {
  await download(new Blob([await call("composition.stretch_file", { extension })]), extension);
}

function Row({ all, stretch }: { all: Sequences; stretch: Stretch }) {
  const { place, gc, words, features, contrast } = stretch;
  const [range] = placeRanges(all, place);
  const isLit = selection.value.some(
    ({ start, end }) => start === range.start && end === range.end,
  );
  const ends = [range.start, range.end - 1].map((at) => formatCount(locate(all, at).number));
  const facts = [
    counted(place.end - place.start, symbolNoun(all)),
    gc !== null && `GC ${Math.round(100 * gc)}%`,
    `contrast ${contrast.toFixed(1)}`,
  ];
  const more = features.length - MOST_FEATURES;
  return (
    <button
      type="button"
      class="quiet event"
      aria-pressed={isLit}
      onClick={() => select(isLit ? [] : [range])}
    >
      <strong class="what">
        {all.ids.length > 1 && recordName(place.record)} {ends.join("–")}
      </strong>
      <span class="hint">{facts.filter(Boolean).join(", ")}</span>
      {words.length > 0 && (
        <span class="line hint">Rich in {words.map(({ word }) => word).join(", ")}</span>
      )}
      {features.length > 0 && (
        <span class="line">
          {features.slice(0, MOST_FEATURES).join(", ")}{" "}
          {more > 0 && `and ${formatCount(more)} more`}
        </span>
      )}
    </button>
  );
}

/** The stretches whose short words differ from the rest, the most distinct first. */
export const StretchList = withSequences(({ all }) => {
  const found = useReply(() =>
    finished.value ? () => call("composition.stretches", {}) : "wait",
  ).value;
  if (!found?.length) {
    return (
      <p class="hint" role="status">
        {found ? "No stretch differs from the rest by more than chance." : "Counting words…"}
      </p>
    );
  }
  return (
    <div class="stack differences">
      <p class="hint" role="status">
        {counted(found.length, "stretch", "stretches")} of unusual words, the most distinct first.
        Contrast is in standard deviations of a window.
      </p>
      <div class="row files">
        {EXTENSIONS.map((extension) => (
          <button
            key={extension}
            type="button"
            class="quiet"
            onClick={() => save(extension).catch(report)}
          >
            <Icon name="download" /> {extension.toUpperCase()}
          </button>
        ))}
      </div>
      <Shortened items={found} row={(stretch) => <Row all={all} stretch={stretch} />} />
    </div>
  );
});
