import { Checkbox } from "../controls/Checkbox.tsx";
import { opening } from "../state/engine.ts";
import { labelPoints, showLabels, unlabelled } from "../state/labels.ts";
import { grid, isCurrent, mappedLengths, rows } from "../state/model.ts";
import { report } from "../state/notices.ts";

const ON_SURFACES = ["structures", "ticks"];

function PointFinder() {
  function onKeyDown(event: KeyboardEvent) {
    const box = event.target as HTMLInputElement;
    if (event.key !== "Enter" || event.isComposing || !box.value.trim()) return;
    labelPoints(box.value.trim()).then(() => box.select(), report);
  }
  return (
    <>
      <input
        type="text"
        aria-label="Point to label"
        placeholder="A point’s name or row, then Enter"
        disabled={!isCurrent.value}
        onKeyDown={onKeyDown}
      />
      <p class="hint">Or {mappedLengths.value ? "Shift-click" : "click"} a point to label it.</p>
    </>
  );
}

/** A switch for each kind of label that this model can have. */
export function LabelKinds() {
  const kinds = opening.labelKinds.filter(([kind]) =>
    grid.value ? ON_SURFACES.includes(kind) : (kind === "names") === Boolean(rows.value),
  );
  return (
    <details>
      <summary>Labels</summary>
      <div class="stack">
        {kinds.map(([kind, title]) => (
          <Checkbox
            key={kind}
            label={title}
            checked={!unlabelled.value.includes(kind)}
            onChange={(isShown) => showLabels(kind, isShown)}
          />
        ))}
        {rows.value ? (
          <PointFinder />
        ) : (
          <p class="hint">
            Select a {grid.value ? "cell" : "stretch"} to give it a label of your own.
          </p>
        )}
      </div>
    </details>
  );
}
