import { Checkbox } from "../controls/Checkbox.tsx";
import { NumberField } from "../controls/NumberField.tsx";
import { Select } from "../controls/Select.tsx";
import { resetSettings } from "../state/actions.ts";
import { opening } from "../state/engine.ts";
import { bind, METHODS } from "./bind.ts";

const AMPLIFIERS = opening.amplifiers.map(
  (name) => [name, name[0].toUpperCase() + name.slice(1)] as const,
);

export function MoreSettings() {
  const method = bind("method");
  const circular = bind("circular");
  const clones = bind("clones");
  const identity = bind("minIdentity");
  return (
    <details>
      <summary>More settings</summary>
      <div class="stack">
        <Select label="Method" options={METHODS} {...method} />
        {method.value === "tsne" && (
          <NumberField label="Perplexity" step="any" {...bind("perplexity")} />
        )}
        {bind("match").value === "phase" && (
          <Select label="Amplifier" options={AMPLIFIERS} {...bind("amplifier")} />
        )}
        <Checkbox label="Circular" checked={circular.value} onChange={circular.onChange} />
        {circular.value && <NumberField label="Rounds" {...bind("rounds")} />}
        <NumberField label="Clones" {...clones} />
        {clones.value > 1 && <NumberField label="Clone decay" step="any" {...bind("cloneDecay")} />}
        <NumberField label="Least match length" {...bind("minLength")} />
        <NumberField
          label="Least match identity, %"
          step="any"
          value={identity.value && Math.round(identity.value * 1e4) / 100}
          onChange={(percent) => identity.onChange(percent && percent / 100)}
        />
        <button type="button" onClick={resetSettings}>
          Reset all settings
        </button>
      </div>
    </details>
  );
}
