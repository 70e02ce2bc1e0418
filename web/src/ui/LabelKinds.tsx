import { Checkbox } from "../controls/Checkbox.tsx";
import { opening } from "../state/engine.ts";
import { showLabels, unlabelled } from "../state/labels.ts";
import { grid, rows } from "../state/model.ts";

const ON_SURFACES = ["structures", "ticks"];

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
        {!rows.value && (
          <p class="hint">
            Select a {grid.value ? "cell" : "stretch"} to give it a label of your own.
          </p>
        )}
      </div>
    </details>
  );
}
