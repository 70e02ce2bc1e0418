import type { Keyword } from "../domain/protocol.ts";
import { coverage } from "../domain/sequences.ts";
import { formatCount } from "../domain/words.ts";
import { useReply } from "../panels/useReply.ts";
import { call } from "../state/engine.ts";
import { finished, isComposition } from "../state/model.ts";
import { litRanges } from "../state/view.ts";

/** A click selects one symbol, which has no words to speak of. */
const LEAST_SYMBOLS = 10;

function Word({ word, found, expected }: Keyword) {
  const title = `${formatCount(found)} times, where the rest would give ${expected.toFixed(1)}`;
  return (
    <span title={title}>
      <strong>{word}</strong> {expected > 0 ? `×${(found / expected).toFixed(1)}` : "only here"}
    </span>
  );
}

/** In the view of composition, the words that set the selection apart. */
export function KeywordNote() {
  const words = useReply(() => {
    const ranges = litRanges.value;
    if (!isComposition.value || coverage(ranges) < LEAST_SYMBOLS) return null;
    return finished.value ? () => call("composition.keywords", { ranges }) : "wait";
  }).value;
  if (!words) return null;
  return (
    <p class="keywords hint">
      {words.length > 0 ? "Rich in" : "No word is more common here than chance allows."}
      {words.map((each) => (
        <Word key={each.word} {...each} />
      ))}
    </p>
  );
}
