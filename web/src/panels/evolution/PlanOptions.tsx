import { Checkbox } from "../../controls/Checkbox.tsx";
import { NumberField } from "../../controls/NumberField.tsx";
import { Select } from "../../controls/Select.tsx";
import { ALPHABETS } from "../../domain/evolution.ts";
import type { Plan } from "../../domain/protocol.ts";
import { counted, shortened, symbolNoun } from "../../domain/words.ts";
import { evolutionFault, formPlan, replan, startFromInput } from "../../state/evolution.ts";
import { isCurrent, sequences } from "../../state/model.ts";

const ALPHABET_OPTIONS = [[null, "Auto"], ...Object.entries(ALPHABETS)] as [
  Plan["alphabet"],
  string,
][];

function Start({ start, locked, synonymous }: Plan) {
  if (!start) return null;
  const noun = symbolNoun({ alphabet: start.alphabet, unit: "character" });
  return (
    <>
      <p class="hint">
        {shortened(start.name)}, {counted([...start.letters].length, noun)}
      </p>
      {noun === "base" && (
        <Checkbox
          label="Keep the protein (synonymous codons)"
          checked={synonymous}
          onChange={(checked) => replan({ synonymous: checked })}
        />
      )}
      {synonymous && <p class="hint">Codons are read from the first base, by the standard code.</p>}
      <label class="field">
        Locked
        <input
          type="text"
          class="grow"
          placeholder="such as 1-30, 45"
          value={locked}
          onChange={({ currentTarget }) => replan({ locked: currentTarget.value })}
        />
      </label>
    </>
  );
}

export function PlanOptions() {
  const now = formPlan.value;
  void evolutionFault.value; // a start that is refused has its tick taken back by drawing the boxes again
  const number = (label: string, name: "length" | "scanSize" | "decay") => (
    <NumberField
      label={label}
      step={name === "decay" ? "any" : 1}
      value={now[name]}
      onChange={(value) => replan({ [name]: value ?? null })}
    />
  );
  return (
    <details class="evolution-options">
      <summary>Options</summary>
      <div class="stack">
        {(now.start || (isCurrent.value && sequences.value)) && (
          <Checkbox
            label="Start from my sequence"
            checked={!!now.start}
            onChange={startFromInput}
          />
        )}
        {now.start ? (
          <Start {...now} />
        ) : (
          <>
            <Select
              label="Alphabet"
              options={ALPHABET_OPTIONS}
              value={now.alphabet}
              onChange={(alphabet) => replan({ alphabet })}
            />
            {number("Length", "length")}
          </>
        )}
        {number("Scan size", "scanSize")}
        {number("Decay", "decay")}
        <NumberField label="Seed" value={now.seed} onChange={(seed = 0) => replan({ seed })} />
      </div>
    </details>
  );
}
