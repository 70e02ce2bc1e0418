import { Checkbox } from "../controls/Checkbox.tsx";
import { Select } from "../controls/Select.tsx";
import type { Unit } from "../domain/sequences.ts";
import { ALPHABET_NAMES, counted, symbolNoun } from "../domain/words.ts";
import type { Reading } from "../domain/work.ts";
import { changeReading } from "../state/actions.ts";
import type { Summary } from "../state/protocol.ts";
import { inputFault, summary } from "../state/reading.ts";
import { reading } from "../state/work.ts";

const KINDS = Object.entries({ ...ALPHABET_NAMES, table: "Table" }) as [
  Reading["readAs"],
  string,
][];
const UNITS: [Unit, string][] = [
  ["character", "Character"],
  ["word", "Word"],
  ["line", "Line"],
];

function sizeOf(input: Summary): string {
  if (input.kind === "table") {
    return `${counted(input.rows, "row")} × ${counted(input.columns.length, "column")}`;
  }
  const symbols = `${counted(input.symbols, symbolNoun(input))} · ${ALPHABET_NAMES[input.alphabet]}`;
  return input.records > 1 ? `${counted(input.records, "record")} · ${symbols}` : symbols;
}

/** What the reader made of the input, and the means to overrule it. */
export function InputSummary() {
  const input = summary.value;
  const { readAs, unit, keepCase } = reading.value;
  const kind = input?.kind === "sequences" ? input.alphabet : readAs;
  const isSaved = input?.kind === "sequences" && input.saved !== null;
  return (
    <>
      <div role="status" class="summary">
        {input && <strong>{sizeOf(input)}</strong>}
        {input?.note && <p class="hint">{input.note}</p>}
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
          options={[[null, "Automatic"], ...KINDS]}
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
