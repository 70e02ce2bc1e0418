import { Checkbox } from "../controls/Checkbox.tsx";
import { Segmented } from "../controls/Segmented.tsx";
import { Select } from "../controls/Select.tsx";
import { Slider } from "../controls/Slider.tsx";
import { changeReading } from "../state/actions.ts";
import { summary } from "../state/reading.ts";
import { reading } from "../state/work.ts";
import { bind, DIMENSIONS, METHODS } from "./bind.ts";

const EXPLANATIONS = {
  ae: "Similar rows lie close together, and a cluster’s size keeps some of its spread.",
  tsne: "Similar rows lie close together, and clusters come out about equal in size.",
};

export function TableSettings() {
  const method = bind("method");
  const standardize = bind("standardize");
  const { label } = reading.value;
  const measured = summary.value?.kind === "table" ? summary.value.columns : [];
  const columns = label === null ? measured : [label, ...measured];
  return (
    <>
      <Segmented label="Method" options={METHODS} {...method} />
      <p class="hint">{EXPLANATIONS[method.value]}</p>
      {method.value === "tsne" ? (
        <Slider label="Perplexity" min={2} max={100} step={1} {...bind("perplexity")} />
      ) : (
        <Slider label="Neighbours" min={3} max={60} step={1} {...bind("nNeighbors")} />
      )}
      <div class="row spread">
        <Checkbox
          label="Standardise columns"
          checked={standardize.value}
          onChange={standardize.onChange}
        />
        <Segmented label="Dimensions" options={DIMENSIONS} {...bind("dim")} />
      </div>
      <Select<string | null>
        label="Label column"
        value={label}
        options={[[null, "Text columns only"], ...columns.map((title) => [title, title] as const)]}
        onChange={(label) => changeReading({ label })}
      />
    </>
  );
}
