import type { Signal } from "@preact/signals";
import { isStripOpen, lowerPanel, sidePanel } from "../state/layout.ts";
import { sequences } from "../state/model.ts";
import { isControlShown } from "../state/trials.ts";
import { SearchBox } from "./SearchBox.tsx";

interface Props<Value> {
  title: string;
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
  if (!sequences.value) return null;
  return (
    <nav class="toolbar" aria-label="Views">
      <Toggle title="Letters" state={isStripOpen} on={true} off={false} />
      <Toggle title="Profile" state={lowerPanel} on="profile" off={null} />
      <Toggle title="Scanner" state={lowerPanel} on="scanner" off={null} />
      <Toggle title="Sweep" state={lowerPanel} on="sweep" off={null} />
      <SearchBox />
      <Toggle title="Matches" state={sidePanel} on="matches" off={null} />
      <Toggle title="Dot plot" state={sidePanel} on="dotPlot" off={null} />
      <Toggle title="Control" state={isControlShown} on={true} off={false} />
      <Toggle title="Test" state={sidePanel} on="test" off={null} />
    </nav>
  );
}
