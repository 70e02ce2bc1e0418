import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { readNumber, tidy } from "../domain/numbers.ts";

export interface NumberProps {
  label: string;
  value: number | null | undefined;
  /** What an arrow key adds. A step of 1 means a whole number. */
  step?: number | "any";
  /** Why the value was refused, after it had been read as a number. */
  refusal?: string | null;
  /** Called with undefined when the box is emptied, which asks for the default. */
  onChange(value: number | undefined): void;
}

interface Props extends NumberProps {
  /** A tooltip. */
  title?: string;
  placeholder?: string;
  /** A phone's pad of digits has no minus sign. */
  isSigned?: boolean;
}

const ARROWS: Record<string, number | undefined> = { ArrowUp: 1, ArrowDown: -1 };

/**
 * A number that takes effect when it is entered, and is left alone while it is typed.
 *
 * The browser's own number box drops a comma, and reports what it cannot read as empty.
 */
export function NumberField(props: Props) {
  const { label, value, step = 1, refusal, title, placeholder = "auto", onChange } = props;
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const note = useRef<HTMLParagraphElement>(null);
  const [misread, setMisread] = useState<string | null>(null);
  const kept = typeof value === "number" ? ` ${value} is still in use.` : "";
  const fault = misread ? misread + kept : refusal;

  function show(shown: Props["value"]) {
    if (input.current) input.current.value = String(shown ?? "");
    setMisread(null);
  }
  useLayoutEffect(() => show(value), [value]);
  useEffect(() => {
    if (document.activeElement === input.current)
      note.current?.scrollIntoView({ block: "nearest" });
  }, [fault]);

  function enter(text: string, steps = 0) {
    const entry = readNumber(label.endsWith("%") ? text.replace(/%\s*$/, "") : text, step === 1);
    if ("fault" in entry) return setMisread(entry.fault);
    const added = steps * (step === "any" ? 1 : step);
    const entered = steps ? tidy((entry.value ?? 0) + added) : entry.value;
    show(entered ?? value);
    onChange(entered);
  }

  return (
    <div class="field number-field" title={title}>
      <label for={id}>{label}</label>
      <input
        id={id}
        ref={input}
        type="text"
        role="spinbutton"
        inputMode={props.isSigned ? "text" : "decimal"}
        autocomplete="off"
        placeholder={placeholder}
        aria-valuenow={value ?? undefined}
        aria-invalid={Boolean(fault)}
        aria-describedby={fault ? `${id}-fault` : undefined}
        onChange={({ currentTarget }) => enter(currentTarget.value)}
        onKeyDown={(event) => {
          const steps = ARROWS[event.key];
          if (!steps) return;
          event.preventDefault();
          enter(event.currentTarget.value, steps);
        }}
      />
      {fault && (
        // A refusal has been announced already, where the run's failures are.
        <p id={`${id}-fault`} ref={note} class="fault" role={misread ? "alert" : undefined}>
          {fault}
        </p>
      )}
    </div>
  );
}
