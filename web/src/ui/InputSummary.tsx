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
const ENCODINGS: [string | null, string][] = [
  [null, "Automatic"],
  ["UTF-8", "UTF-8"],
  ["UTF-16-LE", "UTF-16 LE"],
  ["UTF-16-BE", "UTF-16 BE"],
  ["Windows-1252", "Western (1252)"],
  ["Mac-Roman", "Western (Mac)"],
  ["Windows-1250", "C. European (1250)"],
  ["Windows-1251", "Cyrillic (1251)"],
  ["KOI8-R", "Cyrillic (KOI8-R)"],
  ["Windows-1253", "Greek (1253)"],
  ["Windows-1254", "Turkish (1254)"],
  ["Windows-1255", "Hebrew (1255)"],
  ["Windows-1256", "Arabic (1256)"],
  ["Windows-1257", "Baltic (1257)"],
  ["Windows-1258", "Vietnamese (1258)"],
  ["CP874", "Thai (874)"],
  ["GB18030", "Chinese (GBK)"],
  ["Big5", "Chinese (Big5)"],
  ["CP932", "Japanese (Shift-JIS)"],
  ["EUC-JP", "Japanese (EUC-JP)"],
  ["CP949", "Korean (EUC-KR)"],
];

function clear(): void {
  clearInput();
  document.getElementById("sequence")?.focus();
}

/** What the reader made of the input, and the means to overrule it. */
export function InputSummary() {
  const input = summary.value;
  const { readAs, unit, keepCase, encoding = null } = reading.value;
  const kind = input?.kind === "sequences" ? input.alphabet : readAs;
  const hasChoices = !input?.saved && !(input?.kind === "sequences" && input.isPicture);
  const asksEncoding = input?.decoded || encoding || inputFault.value?.includes("encoding");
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
      {hasChoices && (
        <Select
          label="Read as"
          value={readAs}
          options={KINDS}
          onChange={(readAs) => changeReading({ readAs, unit: "character", keepCase: false })}
        />
      )}
      {asksEncoding && (
        <Select
          label="Encoding"
          value={encoding}
          options={ENCODINGS}
          onChange={(encoding) => changeReading({ encoding })}
        />
      )}
      {hasChoices && (kind === "text" || unit !== "character") && (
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
