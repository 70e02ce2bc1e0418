import type { Signal } from "@preact/signals";
import { isStripOpen, lowerPanel, sidePanel } from "../state/layout.ts";
import { grid, isComposition, sequences } from "../state/model.ts";
import { isControlShown } from "../state/trials.ts";
import { SearchBox } from "./SearchBox.tsx";

const PURPOSES = {
  Letters: "The symbols and features in the curve’s colours. Drag along them to select.",
  Grid: "The grid laid flat, in the sheet’s colours",
  Profile: "Curvature, fit and more, plotted along the sequence",
  Scanner: "Watch the window that turns symbols into a curve",
  Sweep: "Animate the curve over a range of one setting",
  Matches: "List the repeats, and read their letters aligned",
  Stretches: "List the stretches whose short words differ from the rest",
  Differences: "Group the records, and list how each differs from a reference",
  "Dot plot": "Every position against every other",
  Control: "Fold a shuffled copy alongside, to see what chance gives",
  Test: "Check whether the shape can be trusted",
};

interface Props<Value> {
  title: keyof typeof PURPOSES;
  state: Signal<Value>;
  on: Value;
  off: Value;
}

function Toggle<Value>({ title, state, on, off }: Props<Value>) {
  const isOn = state.value === on;
  return (
    <button
      type="button"
      class="quiet"
      title={PURPOSES[title]}
      aria-pressed={isOn}
      onClick={() => {
        state.value = isOn ? off : on;
      }}
    >
      {title}
    </button>
  );
}

export function Toolbar() {
  if (grid.value) {
    return (
      <nav class="toolbar" aria-label="Views">
        <Toggle title="Grid" state={isStripOpen} on={true} off={false} />
        <span class="grow" />
        <Toggle title="Control" state={isControlShown} on={true} off={false} />
        <Toggle title="Test" state={sidePanel} on="test" off={null} />
      </nav>
    );
  }
  if (!sequences.value) return null;
  return (
    <nav class="toolbar" aria-label="Views">
      <Toggle title="Letters" state={isStripOpen} on={true} off={false} />
      <Toggle title="Profile" state={lowerPanel} on="profile" off={null} />
      <Toggle title="Scanner" state={lowerPanel} on="scanner" off={null} />
      <Toggle title="Sweep" state={lowerPanel} on="sweep" off={null} />
      <SearchBox />
      <Toggle title="Matches" state={sidePanel} on="matches" off={null} />
      {(isComposition.value || sidePanel.value === "stretches") && (
        <Toggle title="Stretches" state={sidePanel} on="stretches" off={null} />
      )}
      {sequences.value.ids.length > 1 && (
        <Toggle title="Differences" state={sidePanel} on="differences" off={null} />
      )}
      <Toggle title="Dot plot" state={sidePanel} on="dotPlot" off={null} />
      <Toggle title="Control" state={isControlShown} on={true} off={false} />
      <Toggle title="Test" state={sidePanel} on="test" off={null} />
    </nav>
  );
}
