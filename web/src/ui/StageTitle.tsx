import { formatCount } from "../domain/words.ts";
import { modelPart } from "../state/actions.ts";
import { engineStatus } from "../state/engine.ts";
import { description, hasShape, sequences, title } from "../state/model.ts";
import { duration, progress, type Status, status } from "../state/run.ts";
import { recordName } from "../state/view.ts";
import { part } from "../state/work.ts";

function describe(state: Status): string {
  return {
    loading: "Starting Python…",
    running: hasShape.value ? "Folding…" : "Comparing the symbols…",
    paused: `Paused at ${formatCount(progress.value * 100)}%`,
    cancelled: "Cancelled, so unfinished",
    edited: "Input changed: press Run",
    done: `Done in ${duration.value.toFixed(duration.value < 10 ? 2 : 0)} s`,
    error: "Not modelled",
  }[state];
}

function heading(): string {
  const ids = sequences.value?.ids;
  return ids && ids.length <= 2
    ? ids.map((_, record) => recordName(record)).join(" and ")
    : title.value;
}

/** What is on the stage, and how far along it is. */
export function StageTitle() {
  const engine = engineStatus.value;
  const isUnderWay = ["loading", "running", "paused"].includes(status.value);
  const isStarting = engine.phase === "starting" && isUnderWay;
  return (
    <>
      <h2 class="clipped grow">
        {heading()} <span class="hint">{description.value}</span>
      </h2>
      {part.value && (
        <button type="button" onClick={() => modelPart(null)}>
          Whole input
        </button>
      )}
      <p class="hint clipped" role="status">
        {describe(isStarting ? "loading" : status.value)}
      </p>
      {isUnderWay && (
        <progress aria-label="Progress" value={isStarting ? engine.fraction : progress.value} />
      )}
    </>
  );
}
