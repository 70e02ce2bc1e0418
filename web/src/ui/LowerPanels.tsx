import { lowerPanel } from "../state/layout.ts";
import { sequences } from "../state/model.ts";
import { SweepPanel } from "./SweepPanel.tsx";

export function LowerPanels() {
  if (!sequences.value) return null;
  return <div class="lower-panels">{lowerPanel.value === "sweep" && <SweepPanel />}</div>;
}
