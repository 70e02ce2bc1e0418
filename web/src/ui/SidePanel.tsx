import { IconButton } from "../controls/IconButton.tsx";
import { DifferenceList } from "../panels/DifferenceList.tsx";
import { DotPlot } from "../panels/DotPlot.tsx";
import { MatchTable } from "../panels/MatchTable.tsx";
import { StretchList } from "../panels/StretchList.tsx";
import { sidePanel } from "../state/layout.ts";
import { grid, sequences } from "../state/model.ts";
import { TestPanel } from "./TestPanel.tsx";

const PANELS = {
  matches: ["Matches", MatchTable],
  stretches: ["Distinct stretches", StretchList],
  differences: ["Differences", DifferenceList],
  dotPlot: ["Dot plot", DotPlot],
  test: ["Is it real?", TestPanel],
} as const;

function close(): void {
  sidePanel.value = null;
}

export function SidePanel() {
  const isOffered = sequences.value || (grid.value && sidePanel.value === "test");
  if (!isOffered || !sidePanel.value) return null;
  const [title, Panel] = PANELS[sidePanel.value];
  return (
    <section class="side-panel" aria-label={title}>
      <div class="row">
        <h2 class="grow">{title}</h2>
        <IconButton icon="close" label="Close the panel" onClick={close} />
      </div>
      <div class="side-content">
        <Panel />
      </div>
    </section>
  );
}
