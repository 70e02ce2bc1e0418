import { useState } from "preact/hooks";
import { recordRange } from "../domain/sequences.ts";
import { formatCount } from "../domain/words.ts";
import { refreshLegend } from "../state/colours.ts";
import { sequences } from "../state/model.ts";
import { hidden, recordName, renameRecord, showRecord } from "../state/view.ts";

export function RecordList() {
  const [isOpen, setOpen] = useState(false);
  const all = sequences.value;
  if (!all) return null;
  return (
    <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        Records <span class="hint">{formatCount(all.ids.length)}</span>
      </summary>
      <ul class="stack records">
        {isOpen &&
          all.ids.map((id, record) => {
            const { start, end } = recordRange(all, record);
            return (
              <li key={record} class="row">
                <input
                  type="checkbox"
                  aria-label={`Show ${id}`}
                  checked={!hidden.value.includes(record)}
                  onChange={({ currentTarget }) => showRecord(record, currentTarget.checked)}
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
              </li>
            );
          })}
      </ul>
    </details>
  );
}
