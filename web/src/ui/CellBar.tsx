import { IconButton } from "../controls/IconButton.tsx";
import { describeCell, placeOfCell, symbolIn } from "../domain/cells.ts";
import { pickedCell } from "../state/linking.ts";
import { grid, isOutdated } from "../state/model.ts";
import { LabelButton } from "./LabelButton.tsx";

function clear(): void {
  pickedCell.value = null;
}

/** The cell of a surface that was clicked. */
export function CellBar() {
  const [cells, cell] = [grid.value, pickedCell.value];
  if (!cells || cell === null) return null;
  const [first, ...others] = describeCell(cells, cell);
  const place = placeOfCell(cells, cell);
  return (
    <section class="card selection cell-bar" aria-label="Selection">
      <div class="row">
        <p role="status">
          <strong>{first}</strong> <span class="hint">{others.join(" · ")}</span>
        </p>
        {place && !isOutdated.value && (
          <LabelButton place={place} suggestion={symbolIn(cells, cell)} />
        )}
        <IconButton icon="close" label="Clear the selection" onClick={clear} />
      </div>
    </section>
  );
}
