import { useRef } from "preact/hooks";
import { Checkbox } from "../controls/Checkbox.tsx";
import { NumberField } from "../controls/NumberField.tsx";
import { Segmented } from "../controls/Segmented.tsx";
import { Select } from "../controls/Select.tsx";
import { Slider } from "../controls/Slider.tsx";
import { valueIn } from "../domain/changes.ts";
import { tidy } from "../domain/numbers.ts";
import type { Field } from "../domain/protocol.ts";
import { choose } from "../state/actions.ts";
import { runFault } from "../state/run.ts";
import { choices } from "../state/work.ts";

/** More choices than this do not fit on two lines of the sidebar. */
const MOST_SEGMENTS = 5;

/** The control for one setting. It shows the user's choice before Python has it. */
export function SettingField({ field }: { field: Field }) {
  const { name, label, hint, slider, scale } = field;
  const value = valueIn(field, choices.value);
  const entered = useRef<object | null>(null);
  const onChange = (next: Field["value"] | undefined) => {
    choose(name, next);
    entered.current = choices.peek();
  };

  if (field.control === "switch") {
    return <Checkbox label={label} checked={Boolean(value)} onChange={onChange} />;
  }
  if (field.control === "choice") {
    const options = field.choices.map((choice) => [choice.value, choice.title] as const);
    const isInSight = field.place !== "more" && options.length <= MOST_SEGMENTS;
    const Control = isInSight ? Segmented : Select;
    const explanation = field.choices.find((choice) => choice.value === value)?.hint;
    return (
      <>
        <Control label={label} options={options} value={value} onChange={onChange} />
        {explanation && <p class="hint">{explanation}</p>}
      </>
    );
  }
  // A refusal that names no setting belongs to the one whose change brought it on.
  const fault = runFault.value?.canRetry ? null : runFault.value;
  const isRefused = fault?.setting ? fault.setting === name : entered.current === choices.value;
  const number = {
    label,
    refusal: isRefused ? fault?.message : null,
    value: typeof value === "number" ? tidy(value * scale) : null,
    onChange: (shown: number | undefined) => onChange(shown && shown / scale),
  };
  if (slider) return <Slider {...slider} {...number} hint={hint} />;
  return <NumberField {...number} step={field.control === "integer" ? 1 : "any"} title={hint} />;
}
