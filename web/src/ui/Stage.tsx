import { computed } from "@preact/signals";
import { IconButton } from "../controls/IconButton.tsx";
import { colouring, isOutdated, remark, rows, shape, shapeNoun } from "../state/model.ts";
import { retry, runFault, status } from "../state/run.ts";
import type { Subjects } from "../state/stage.ts";
import { isSweepPlaying, keyframes, shownShape } from "../state/sweep.ts";
import { isControlShown } from "../state/trials.ts";
import { resetView } from "../state/view.ts";
import { CellBar } from "./CellBar.tsx";
import { ControlView } from "./ControlView.tsx";
import { Fault } from "./Fault.tsx";
import { Legend } from "./Legend.tsx";
import { PointBar } from "./PointBar.tsx";
import { SelectionBar } from "./SelectionBar.tsx";
import { StageTitle } from "./StageTitle.tsx";
import { Viewport } from "./Viewport.tsx";

const MODEL: Subjects = {
  shape: shownShape,
  colouring,
  remark,
  live: computed(() => ["loading", "running"].includes(status.value) || isSweepPlaying.value),
  label: computed(
    () => `${shape.value?.dim ?? 3}D ${rows.value ? "map" : shapeNoun.value} of the input`,
  ),
};

const isSwept = computed(() => keyframes.value.length > 0);
const isFaded = computed(() => {
  const isHalted = status.value === "paused" || status.value === "cancelled";
  return status.value === "edited" || status.value === "error" || (isHalted && isOutdated.value);
});

export function Stage() {
  const fault = runFault.value;
  return (
    <div
      class="stage"
      data-swept={isSwept.value || undefined}
      data-outdated={isFaded.value || undefined}
    >
      <Viewport subjects={MODEL} isMain>
        <StageTitle />
        <IconButton icon="reset" label="Reset view" onClick={resetView} />
      </Viewport>
      {isControlShown.value && <ControlView />}
      <div class="stage-foot">
        <Legend />
        <SelectionBar />
        <CellBar />
        <PointBar />
      </div>
      {fault && <Fault message={fault.message} onRetry={fault.canRetry ? retry : undefined} />}
    </div>
  );
}
