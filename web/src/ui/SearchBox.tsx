import { Icon } from "../controls/Icon.tsx";
import { IconButton } from "../controls/IconButton.tsx";
import { counted, formatCount } from "../domain/words.ts";
import { sequences } from "../state/model.ts";
import { query, results, searchFault, stepThroughHits } from "../state/search.ts";

function outcome(): string {
  if (!results.value) return searchFault.value ?? "";
  const { hits, total, current } = results.value;
  if (total === 0) return "Not found";
  const cut = total > hits.length ? `, the first ${formatCount(hits.length)} marked` : "";
  if (current < 0) return counted(total, "hit") + cut;
  return `${formatCount(current + 1)} of ${formatCount(total)}: ${hits[current].label}`;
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
          placeholder={all.features.length ? `Gene, ${what} or 10..40` : `Find ${what} or 10..40`}
          spellcheck={false}
          value={query.value}
          onInput={({ currentTarget }) => {
            query.value = currentTarget.value;
          }}
          onKeyDown={({ key, shiftKey }) => key === "Enter" && stepThroughHits(shiftKey ? -1 : 1)}
        />
      </div>
      {Boolean(results.value?.total) && (
        <>
          <IconButton icon="up" label="Previous hit" onClick={() => stepThroughHits(-1)} />
          <IconButton icon="down" label="Next hit" onClick={() => stepThroughHits(1)} />
        </>
      )}
      <p class="hint clipped" role="status" title={outcome()}>
        {outcome()}
      </p>
    </search>
  );
}
