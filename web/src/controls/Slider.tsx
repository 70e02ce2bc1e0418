import { useMemo } from "preact/hooks";
import { NumberField, type NumberProps } from "./NumberField.tsx";

interface Props extends NumberProps {
  /** The span that the handle covers. The box beside it takes any value. */
  min: number;
  max: number;
  step: number;
  hint?: string;
}

/** Beside a longer label the track would be too short for a hand, so it gets a line of its own. */
const LONGEST_LABEL_IN_LINE = 14;

export function Slider({ min, max, hint, ...number }: Props) {
  const { label, value, step, onChange } = number;
  // The track grows to hold a typed value, and keeps that length while the handle sets others.
  const track = useMemo(() => ({ end: max, dragged: Number.NaN }), [max]);
  if (value !== track.dragged) track.end = Math.max(max, value ?? max);
  return (
    <div class="slider" data-stacked={label.length > LONGEST_LABEL_IN_LINE || undefined}>
      <NumberField {...number} />
      <input
        type="range"
        aria-label={`${label} slider`}
        min={min}
        max={track.end}
        step={step}
        value={value ?? min}
        onInput={({ currentTarget }) => {
          track.dragged = currentTarget.valueAsNumber;
          onChange(track.dragged);
        }}
      />
      {hint && <p class="hint">{hint}</p>}
    </div>
  );
}
