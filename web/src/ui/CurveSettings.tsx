import { NumberField } from "../controls/NumberField.tsx";
import { Segmented } from "../controls/Segmented.tsx";
import { Slider } from "../controls/Slider.tsx";
import { counted, symbolNoun } from "../domain/words.ts";
import { pull, sequences, settings } from "../state/model.ts";
import { bind, DIMENSIONS } from "./bind.ts";

const VIEWS = [
  ["phase", "Published shape"],
  ["any", "Repeats"],
] as const;

const EXPLANATIONS = {
  phase:
    "James X. Li’s method: windows that hold the same symbols in the same slots draw together.",
  any: "Every significant match draws together: a repeat is a loop, an inverted one a hairpin.",
};

const LARGEST_SLIDER_SCAN = 64;

function scanSlider(view: keyof typeof EXPLANATIONS, length: number) {
  if (view === "phase") {
    const hint = "The window. A larger one gives a simpler curve.";
    return { min: 2, max: Math.min(LARGEST_SLIDER_SCAN, length), hint };
  }
  return {
    min: Math.max(2, Math.ceil(length / 2000)),
    max: Math.ceil(Math.min(length / 6, Math.max(LARGEST_SLIDER_SCAN, length / 20))),
    hint: "Anything shorter is drawn straight.",
  };
}

export function CurveSettings() {
  const all = sequences.value;
  const noun = all ? symbolNoun(all) : "symbol";
  const view = bind("match");
  const { halfLife } = settings.value;
  return (
    <>
      <Segmented label="View" options={VIEWS} {...view} />
      <p class="hint">{EXPLANATIONS[view.value]}</p>
      <Slider
        label="Scan size"
        step={1}
        {...scanSlider(view.value, all?.codes.length ?? 0)}
        {...bind("scanSize")}
      />
      {pull.value === "stretch" && (
        <Slider
          label="Stretch"
          min={0}
          max={10}
          step={0.1}
          hint="Pulls the two ends apart."
          {...bind("stretch")}
        />
      )}
      {pull.value === "decay" && (
        <Slider
          label="Decay"
          min={0}
          max={0.2}
          step={0.002}
          hint={
            halfLife
              ? `Half-life: affinity halves every ${counted(Math.round(halfLife), noun)}.`
              : "No half-life: distance weakens nothing."
          }
          {...bind("decay")}
        />
      )}
      <div class="row spread">
        <NumberField label="Samples" {...bind("samples")} />
        <Segmented label="Dimensions" options={DIMENSIONS} {...bind("dim")} />
      </div>
    </>
  );
}
