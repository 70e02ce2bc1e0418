import { computed } from "@preact/signals";
import { IconButton } from "../controls/IconButton.tsx";
import { sequences } from "../state/model.ts";
import type { Subjects } from "../state/stage.ts";
import {
  controlColouring,
  controlProgress,
  controlShape,
  isControlShown,
} from "../state/trials.ts";
import { Viewport } from "./Viewport.tsx";

const CONTROL: Subjects = {
  shape: controlShape,
  colouring: controlColouring,
  live: computed(() => controlProgress.value !== null),
  label: computed(() => "Curve of the shuffled control"),
};

function close(): void {
  isControlShown.value = false;
}

export function ControlView() {
  const isNucleic = ["dna", "rna"].includes(sequences.value?.alphabet ?? "");
  const progress = controlProgress.value;
  return (
    <Viewport subjects={CONTROL}>
      <div class="stage-title">
        <h2>Shuffled control</h2>
        <p class="hint">The same {isNucleic ? "dinucleotides" : "symbols"}, in random order</p>
        {progress !== null && <progress aria-label="Control" value={progress} />}
      </div>
      <div class="corner">
        <IconButton icon="close" label="Close the control" onClick={close} />
      </div>
    </Viewport>
  );
}
