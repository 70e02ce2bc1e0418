import { computed } from "@preact/signals";
import { formatCount } from "../domain/words.ts";
import { backToMap, modelWhole } from "../state/actions.ts";
import { engineStatus } from "../state/engine.ts";
import { hasShape, rows } from "../state/model.ts";
import { summary } from "../state/reading.ts";
import { duration, progress, type Status, status } from "../state/run.ts";
import { part, work } from "../state/work.ts";
import { Title } from "./Title.tsx";

const hasWayBack = computed(() => work.value.map !== null);

function activity(): string {
  if (!summary.value) return "Reading…";
  if (rows.value) return "Mapping…";
  return hasShape.value ? "Folding…" : "Comparing the symbols…";
}

function describe(state: Status): string {
  return {
    loading: "Starting Python…",
    running: activity(),
    paused: `Paused at ${formatCount(progress.value * 100)}%`,
    cancelled: "Cancelled, so unfinished",
    edited: "Input changed: press Run",
    done: `Done in ${duration.value.toFixed(duration.value < 10 ? 2 : 0)} s`,
    error: "Not modelled",
  }[state];
}

/** What is on the stage, and how far along it is. */
export function StageTitle() {
  const engine = engineStatus.value;
  const isUnderWay = ["loading", "running", "paused"].includes(status.value);
  const isStarting = engine.phase === "starting" && isUnderWay;
  const words = describe(isStarting ? "loading" : status.value);
  const bar = (
    <progress aria-label="Progress" value={isStarting ? engine.fraction : progress.value} />
  );
  return (
    <>
      <Title />
      {hasWayBack.value && (
        <button type="button" onClick={backToMap}>
          Back to the map
        </button>
      )}
      {part.value && !hasWayBack.value && (
        <button type="button" onClick={modelWhole}>
          Whole input
        </button>
      )}
      <p class="hint clipped" role="status">
        {words}
      </p>
      {isUnderWay &&
        (hasShape.value ? (
          bar
        ) : (
          <div class="stack waiting">
            <span aria-hidden="true">{words}</span>
            {bar}
          </div>
        ))}
    </>
  );
}
