import { useId } from "preact/hooks";

interface Props<Value> {
  label: string;
  /** Shown between the label and the choice. */
  hint?: string;
  value: Value;
  options: readonly (readonly [value: Value, title: string])[];
  onChange(value: Value): void;
}

export function Select<Value>({ label, hint, value, options, onChange }: Props<Value>) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {hint && <span class="hint grow clipped">{hint}</span>}
      <select
        id={id}
        value={options.findIndex(([option]) => option === value)}
        onChange={(event) => onChange(options[event.currentTarget.selectedIndex][0])}
      >
        {options.map(([, title], index) => (
          <option key={index} value={index}>
            {title}
          </option>
        ))}
      </select>
    </div>
  );
}
