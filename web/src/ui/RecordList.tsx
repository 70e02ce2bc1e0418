import { useState } from "preact/hooks";
import { IconButton } from "../controls/IconButton.tsx";
import { recordRange } from "../domain/sequences.ts";
import { formatCount } from "../domain/words.ts";
import { refreshLegend } from "../state/colours.ts";
import { pinnedRecord, pointedRecord } from "../state/linking.ts";
import { sequences } from "../state/model.ts";
import { hidden, isLeftOver, recordName, renameRecord, showRecords } from "../state/view.ts";
import { isEmpty } from "../state/work.ts";

function pointAt(record: number | null): void {
  pointedRecord.value = record;
}

function togglePin(record: number): void {
  pinnedRecord.value = pinnedRecord.value === record ? null : record;
}

export function RecordList() {
  const [isOpen, setOpen] = useState(false);
  const all = sequences.value;
  if (!all || isEmpty.value) return null;
  return (
    <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        Records <span class="hint">{formatCount(all.ids.length)}</span>
      </summary>
      <ul class="stack records" inert={isLeftOver.value} onPointerLeave={() => pointAt(null)}>
        {isOpen &&
          all.ids.map((id, record) => {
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
