import "./evolution/evolution.css";
import { Dialog } from "../controls/Dialog.tsx";
import { Icon } from "../controls/Icon.tsx";
import {
  closeEvolution,
  evolutionFault,
  isDrawing,
  isEvolutionOpen,
  likeness,
  pauseEvolution,
  phase,
  plan,
  replan,
  resumeEvolution,
  saveFasta,
  takeAsInput,
} from "../state/evolution.ts";
import { BestCurve } from "./evolution/BestCurve.tsx";
import { DrawingPad } from "./evolution/DrawingPad.tsx";
import { Letters } from "./evolution/Letters.tsx";
import { PlanOptions } from "./evolution/PlanOptions.tsx";
import { ScoreChart } from "./evolution/ScoreChart.tsx";
import { Targets } from "./evolution/Targets.tsx";

function Actions() {
  const isRunning = phase.value === "running";
  const isBlank = !likeness.value || isDrawing.value;
  const goOn = phase.value === "done" ? "Go on" : "Resume";
  return (
    <div class="row evolution-actions">
      <button
        type="button"
        class="evolution-toggle"
        disabled={isBlank}
        onClick={isRunning ? pauseEvolution : resumeEvolution}
      >
        <Icon name={isRunning ? "pause" : "play"} /> {isRunning || isBlank ? "Pause" : goOn}
      </button>
      <button
        type="button"
        title="Start again with the next seed"
        disabled={isBlank}
        onClick={() => replan({ seed: plan.value.seed + 1 })}
      >
        <Icon name="redo" /> Try again
      </button>
      <span class="grow" />
      <button type="button" disabled={isBlank} onClick={saveFasta}>
        <Icon name="download" /> Save FASTA
      </button>
      <button type="button" class="primary" disabled={isBlank} onClick={takeAsInput}>
        Use as input
      </button>
    </div>
  );
}

export function EvolutionPanel() {
  if (!isEvolutionOpen.value) return null;
  return (
    <Dialog title="Evolve a sequence toward a shape" onClose={closeEvolution}>
      <p class="hint">
        The curve is a map of which windows read alike. It is not a physical fold, and says nothing
        of a molecule’s shape.
      </p>
      <div class="evolution" data-phase={phase.value}>
        <div class="evolution-stage">
          <BestCurve />
          {isDrawing.value && <DrawingPad />}
          {evolutionFault.value && (
            <p class="fault" role="alert">
              {evolutionFault.value}
            </p>
          )}
        </div>
        <div class="stack evolution-side">
          <Targets />
          <ScoreChart />
          <PlanOptions />
        </div>
        <Letters />
        <Actions />
      </div>
    </Dialog>
  );
}
