import { useSignal } from "@preact/signals";
import { useState } from "preact/hooks";
import { IconButton } from "../controls/IconButton.tsx";
import { recordRange } from "../domain/sequences.ts";
import { formatCount } from "../domain/words.ts";
import { useReply } from "../panels/useReply.ts";
import { refreshLegend } from "../state/colours.ts";
import { call } from "../state/engine.ts";
import { pinnedRecord, pointedRecord } from "../state/linking.ts";
import { sequences } from "../state/model.ts";
import {
  hidden,
  isLeftOver,
  names,
  recordName,
  renameRecord,
  showOnly,
  showRecords,
} from "../state/view.ts";
import { isEmpty } from "../state/work.ts";
import { RecordFilter } from "./RecordFilter.tsx";

/** So few records are quicker to tick than to filter. */
const FEW = 2;

function pointAt(record: number | null): void {
  pointedRecord.value = record;
}

function togglePin(record: number): void {
  pinnedRecord.value = pinnedRecord.value === record ? null : record;
}

export function RecordList() {
  const [isOpen, setOpen] = useState(false);
  const query = useSignal("");
  const all = sequences.value;
  const found = useReply(() => {
    const args = { query: query.value, names: names.value };
    return args.query.trim() ? () => call("choosing.in_model", args) : null;
  });
  if (!all || isEmpty.value) return null;
  const isFiltered = all.ids.length > FEW && found.value !== null;
  const listed = (isFiltered && found.value) || all.ids.map((_, record) => record);
  const which = isFiltered ? "these" : "all";
  return (
    <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        Records{" "}
        <span class="hint">
          {formatCount(all.ids.length)}
          {hidden.value.length > 0 && `, ${formatCount(hidden.value.length)} hidden`}
        </span>
      </summary>
      {isOpen && all.ids.length > FEW && (
        <div class="stack record-tools" inert={isLeftOver.value}>
          <RecordFilter
            label="Find records"
            query={query.value}
            onChange={(typed) => {
              query.value = typed;
            }}
          />
          <div class="row record-actions">
            <button type="button" onClick={() => showRecords(listed, true)}>
              Show {which}
            </button>
            <button type="button" onClick={() => showRecords(listed, false)}>
              Hide {which}
            </button>
            {isFiltered && (
              <button type="button" disabled={!listed.length} onClick={() => showOnly(listed)}>
                Show only these
              </button>
            )}
          </div>
          {listed.length === 0 && <p class="hint">No record has any of these terms.</p>}
        </div>
      )}
      <ul class="stack records" inert={isLeftOver.value} onPointerLeave={() => pointAt(null)}>
        {isOpen &&
          listed.map((record) => {
            const id = all.ids[record];
            const { start, end } = recordRange(all, record);
            return (
              <li key={record} class="row" onPointerEnter={() => pointAt(record)}>
                <input
                  type="checkbox"
                  aria-label={`Show ${id}`}
                  checked={!hidden.value.includes(record)}
                  onChange={({ currentTarget }) => showRecords([record], currentTarget.checked)}
                />
                <input
                  type="text"
                  class="grow"
                  aria-label={`Name of ${id}`}
                  title={all.descriptions[record]}
                  value={recordName(record)}
                  onChange={({ currentTarget }) => {
                    renameRecord(record, currentTarget.value);
                    refreshLegend();
                  }}
                />
                <span class="hint">{formatCount(end - start)}</span>
                {all.ids.length > FEW && (
                  <IconButton
                    icon="eye"
                    label={`Show only ${id}`}
                    onClick={() => showOnly([record])}
                  />
                )}
                {all.ids.length > 1 && (
                  <IconButton
                    icon="lift"
                    label={`Lift out ${id}`}
                    pressed={pinnedRecord.value === record}
                    onClick={() => togglePin(record)}
                  />
                )}
              </li>
            );
          })}
      </ul>
    </details>
  );
}
