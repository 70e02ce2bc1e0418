import { Icon } from "../controls/Icon.tsx";
import { cancel, pause, resume, run, status } from "../state/run.ts";

export function RunControls() {
  const isPaused = status.value === "paused";
  const isUnderWay = isPaused || status.value === "running";
  return (
    <div class="row">
      <button type="button" class="primary grow" title="Ctrl+Enter" onClick={() => run("scratch")}>
        Run
      </button>
      <button
        type="button"
        class="pause"
        disabled={!isUnderWay}
        onClick={isPaused ? resume : pause}
      >
        <Icon name={isPaused ? "play" : "pause"} /> {isPaused ? "Resume" : "Pause"}
      </button>
      <button type="button" disabled={!isUnderWay} onClick={cancel}>
        Cancel
      </button>
    </div>
  );
}
