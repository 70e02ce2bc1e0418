import { useEffect, useState } from "preact/hooks";
import type { ListedRecord, Listing } from "../domain/protocol.ts";
import { counted, formatCount } from "../domain/words.ts";
import { modelPart } from "../state/actions.ts";
import { call, opening } from "../state/engine.ts";
import { report } from "../state/notices.ts";
import { summary, TYPING_PAUSE_MS } from "../state/reading.ts";
import { workId } from "../state/work.ts";
import { RecordFilter } from "./RecordFilter.tsx";

/** More rows than this are no help in choosing, and slow the typing of a filter. */
const MOST_ROWS = 100;

function Picker() {
  const input = summary.value;
  const most = opening.limits.curves;
  const [query, setQuery] = useState("");
  const [listing, setListing] = useState<Listing | null>(null);
  const [ticked, setTicked] = useState<ListedRecord[]>([]);
  useEffect(() => setTicked([]), [input?.note]);
  useEffect(() => {
    const list = () => call("choosing.in_input", { query }).then(setListing, report);
    const timer = setTimeout(list, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [input, query]);
  if (!listing) return null;

  const { total, records } = listing;
  const isTicked = new Set(ticked.map(({ index }) => index));
  const tick = (more: ListedRecord[]) =>
    setTicked([...ticked, ...more.filter(({ index }) => !isTicked.has(index))]);
  const chosen = ticked.length ? ticked.toSorted((a, b) => a.index - b.index) : records;
  const count = ticked.length || total;
  const places = chosen.map(({ index, length }) => ({ record: index, start: 0, end: length }));
  return (
    <section class="stack picker" aria-label="Choose records">
      <RecordFilter label="Filter records" query={query} onChange={setQuery} />
      <div class="row record-actions">
        <p class="hint grow" role="status">
          {counted(total, "record")}
          {total > MOST_ROWS && `, ${MOST_ROWS} listed`}
        </p>
        <button type="button" disabled={!total || total > most} onClick={() => tick(records)}>
          Tick all
        </button>
        <button type="button" disabled={!ticked.length} onClick={() => setTicked([])}>
          Untick
        </button>
      </div>
      <ul class="records">
        {records.slice(0, MOST_ROWS).map((record) => (
          <li key={record.index}>
            <label class="row" title={`${record.id} ${record.description}`}>
              <input
                type="checkbox"
                checked={isTicked.has(record.index)}
                onChange={({ currentTarget }) =>
                  currentTarget.checked
                    ? tick([record])
                    : setTicked(ticked.filter(({ index }) => index !== record.index))
                }
              />
              <span class="clipped">
                {record.id} <span class="hint">{record.description}</span>
              </span>
            </label>
          </li>
        ))}
      </ul>
      <button type="button" disabled={!count || count > most} onClick={() => modelPart(places)}>
        {count > most
          ? `Choose up to ${formatCount(most)} to draw as curves`
          : `Model ${ticked.length ? `the ${formatCount(count)} ticked` : "these"}`}
      </button>
    </section>
  );
}

/** For an input with more records than one model holds. Ticks last from one filter to the next. */
export function RecordPicker() {
  const input = summary.value;
  const isCrowded = input?.kind === "sequences" && input.records > opening.limits.curves;
  return isCrowded ? <Picker key={workId.value} /> : null;
}
