import { useId } from "preact/hooks";

interface Props<Value> {
  label: string;
  value: Value | undefined;
  options: readonly (readonly [value: Value, title: string])[];
  onChange(value: Value): void;
}

/** A few exclusive choices, all in sight. */
export function Segmented<Value>({ label, value, options, onChange }: Props<Value>) {
  const name = useId();
  return (
    <div class="segmented" role="radiogroup" aria-label={label}>
      {options.map(([option, title]) => (
        <label key={title}>
          <input
            type="radio"
            name={name}
            checked={option === value}
            onChange={() => onChange(option)}
          />
          <span>{title}</span>
        </label>
      ))}
    </div>
  );
}
