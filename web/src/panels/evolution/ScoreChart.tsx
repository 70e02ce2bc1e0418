import { formatValue } from "../../domain/words.ts";
import { bred, evolutionProgress, phase, setup } from "../../state/evolution.ts";

const [WIDTH, HEIGHT, MARGIN] = [280, 84, 5];
/** The first generation gains the most by far, so the scale is logarithmic. It needs a floor. */
const LEAST_SCORE = 1e-6;

export function ScoreChart() {
  const scores = bred.value?.scores;
  if (!scores?.length || !setup.value) return null;
  const last = scores.length - 1;
  const logs = scores.map((score) => Math.log(Math.max(score, LEAST_SCORE)));
  const [top, range] = [logs[0], logs[0] - logs[last] || 1];
  const points = logs.map((log, generation) => [
    MARGIN + ((WIDTH - 2 * MARGIN) * generation) / Math.max(last, 1),
    MARGIN + ((HEIGHT - 2 * MARGIN) * (top - log)) / range,
  ]);
  const { measure } = setup.value;
  return (
    <figure class="evolution-score" aria-label="Score by generation">
      <figcaption class="row">
        <span class="grow">
          {measure} <strong data-score>{formatValue(scores[last])}</strong>{" "}
          <span class="hint">from {formatValue(scores[0])}</span>
        </span>
        <span class="hint">Generation {last}</span>
      </figcaption>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden="true">
        <polyline points={points.join(" ")} />
        <circle cx={points[last][0]} cy={points[last][1]} r="3" />
      </svg>
      <progress
        aria-label="Evolution"
        value={phase.value === "done" ? 0 : evolutionProgress.value}
      />
      <p class="hint">
        {setup.value.ghost ? "0 is a perfect match, and 1 none." : "Lower is better."} Log scale.
      </p>
    </figure>
  );
}
