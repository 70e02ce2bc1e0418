import { FlatGrid } from "../panels/FlatGrid.tsx";
import { ProfilePlot } from "../panels/ProfilePlot.tsx";
import { ScannerPlayer } from "../panels/ScannerPlayer.tsx";
import { SequenceStrip } from "../panels/SequenceStrip.tsx";
import { isStripOpen, lowerPanel } from "../state/layout.ts";
import { grid, sequences } from "../state/model.ts";
import { SweepPanel } from "./SweepPanel.tsx";

const PANELS = { profile: ProfilePlot, scanner: ScannerPlayer, sweep: SweepPanel };

export function LowerPanels() {
  if (grid.value && isStripOpen.value) {
    return (
      <div class="lower-panels">
        <FlatGrid />
      </div>
    );
  }
  if (!sequences.value) return null;
  const Panel = lowerPanel.value && PANELS[lowerPanel.value];
  return (
    <div class="lower-panels">
      {isStripOpen.value && <SequenceStrip />}
      {Panel && <Panel />}
    </div>
  );
}
