import { Checkbox } from "../controls/Checkbox.tsx";
import { Select } from "../controls/Select.tsx";
import type { Reading } from "../domain/protocol.ts";
import { changeReading, clearInput } from "../state/actions.ts";
import { inputFault, summary } from "../state/reading.ts";
import { isEmpty, reading } from "../state/work.ts";

const KINDS: [Reading["readAs"], string][] = [
  [null, "Automatic"],
  ["dna", "DNA"],
  ["rna", "RNA"],
  ["protein", "Protein"],
  ["text", "Text"],
  ["table", "Table"],
];
const UNITS: [Reading["unit"], string][] = [
  ["character", "Character"],
  ["word", "Word"],
  ["line", "Line"],
];

function clear(): void {
  clearInput();
  document.getElementById("sequence")?.focus();
}

/** What the reader made of the input, and the means to overrule it. */
export function InputSummary() {
  const input = summary.value;
  const { readAs, unit, keepCase } = reading.value;
  const kind = input?.kind === "sequences" ? input.alphabet : readAs;
  const isSaved = Boolean(input?.saved);
  return (
    <>
      <div class="row summary">
        <p role="status" class="grow">
          {input?.note}
        </p>
        {!isEmpty.value && (
          <button type="button" class="link" title="Empty the box" onClick={clear}>
            Clear
          </button>
        )}
      </div>
      {inputFault.value && (
        <p role="alert" class="fault">
          {inputFault.value}
        </p>
      )}
      {!isSaved && (
        <Select
          label="Read as"
          value={readAs}
          options={KINDS}
          onChange={(readAs) => changeReading({ readAs, unit: "character", keepCase: false })}
        />
      )}
      {!isSaved && (kind === "text" || unit !== "character") && (
        <>
          <Select
            label="Read by"
            value={unit}
            options={UNITS}
            onChange={(unit) => changeReading({ unit })}
          />
          <Checkbox
            label="Keep case"
            checked={keepCase}
            onChange={(keepCase) => changeReading({ keepCase })}
          />
        </>
      )}
    </>
  );
}
