import { IconButton } from "../controls/IconButton.tsx";
import { describeRow } from "../domain/rows.ts";
import { pickedCell } from "../state/linking.ts";
import { isOutdated, rows } from "../state/model.ts";
import { LabelButton } from "./LabelButton.tsx";

function clear(): void {
  pickedCell.value = null;
}

/** The point of a map that was picked, and the means to label it. */
export function PointBar() {
  const row = pickedCell.value;
  if (row === null || !rows.value || isOutdated.value) return null;
  const [name] = describeRow(rows.value, row);
  return (
    <section class="card selection" aria-label="Selection">
      <div class="row">
        <p role="status">
          <strong>{name}</strong>
        </p>
        <LabelButton key={row} place={{ record: 0, start: row, end: row + 1 }} suggestion={name} />
        <IconButton icon="close" label="Clear the selection" onClick={clear} />
      </div>
    </section>
  );
}
