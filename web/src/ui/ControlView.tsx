import { computed } from "@preact/signals";
import { IconButton } from "../controls/IconButton.tsx";
import { grid, sequences } from "../state/model.ts";
import type { Subjects } from "../state/stage.ts";
import {
  controlColouring,
  controlProgress,
  controlRemark,
  controlShape,
  isControlShown,
} from "../state/trials.ts";
import { Viewport } from "./Viewport.tsx";

const CONTROL: Subjects = {
  shape: controlShape,
  colouring: controlColouring,
  remark: controlRemark,
  live: computed(() => controlProgress.value !== null),
  label: computed(() => `${grid.value ? "Surface" : "Curve"} of the shuffled control`),
};

function close(): void {
  isControlShown.value = false;
}

export function ControlView() {
  const isNucleic = ["dna", "rna"].includes(sequences.value?.alphabet ?? "");
  const progress = controlProgress.value;
  return (
    <Viewport subjects={CONTROL}>
      <h2 class="clipped grow hint">
        <strong>Shuffled control</strong> Same {isNucleic ? "dinucleotides" : "symbols"}, random
        order
      </h2>
      {progress !== null && <progress aria-label="Control" value={progress} />}
      <IconButton icon="close" label="Close the control" onClick={close} />
    </Viewport>
  );
}
