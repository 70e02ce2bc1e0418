import { Icon } from "../controls/Icon.tsx";
import { IconButton } from "../controls/IconButton.tsx";
import { counted, formatCount } from "../domain/words.ts";
import { features } from "../state/features.ts";
import { sequences } from "../state/model.ts";
import {
  chooseMeaning,
  current,
  query,
  results,
  searchFault,
  stepThroughHits,
} from "../state/search.ts";

const MEANINGS = { position: "a position", name: "a name", motif: "a motif" };

function outcome(): string {
  if (!results.value) return searchFault.value ?? "";
  if (!results.value.length) return "Not found";
  const [{ hits, total }] = results.value;
  const cut = total > hits.length ? `, the first ${formatCount(hits.length)} marked` : "";
  if (current.value < 0) return counted(total, "hit") + cut;
  return `${formatCount(current.value + 1)} of ${formatCount(total)}: ${hits[current.value].label}`;
}

export function SearchBox() {
  const all = sequences.value;
  if (!all) return null;
  const what = all.alphabet === "text" ? "words" : "motif";
  return (
    <search class="row search">
      <div class="search-field">
        <Icon name="search" />
        <input
          type="search"
          aria-label="Search"
          placeholder={features.value.length ? `Gene, ${what} or 10..40` : `Find ${what} or 10..40`}
          autocapitalize="off"
          spellcheck={false}
          value={query.value}
          onInput={({ currentTarget }) => {
            query.value = currentTarget.value;
          }}
          onKeyDown={({ key, shiftKey }) => key === "Enter" && stepThroughHits(shiftKey ? -1 : 1)}
        />
      </div>
      {Boolean(results.value?.length) && (
        <>
          <IconButton icon="up" label="Previous hit" onClick={() => stepThroughHits(-1)} />
          <IconButton icon="down" label="Next hit" onClick={() => stepThroughHits(1)} />
        </>
      )}
      <p class="hint clipped" role="status" title={outcome()}>
        {outcome()}
      </p>
      {results.value?.slice(1).map((other) => (
        <button
          key={other.meaning}
          type="button"
          class="quiet offer"
          onClick={() => chooseMeaning(other)}
        >
          {formatCount(other.total)} as{" "}
          {other.meaning === "motif" && what === "words" ? what : MEANINGS[other.meaning]}
        </button>
      ))}
    </search>
  );
}
