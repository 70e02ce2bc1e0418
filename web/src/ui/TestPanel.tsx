import { colourBy } from "../state/colours.ts";
import { finished, grid, shapeNoun } from "../state/model.ts";
import {
  agreement,
  agreementProgress,
  cancelComparison,
  compareStarts,
  controlFit,
  fit,
  isControlShown,
} from "../state/trials.ts";

function Score({ title, value }: { title: string; value: number | null }) {
  return (
    <div class="row score">
      <span>{title}</span>
      <progress class="grow" aria-label={title} value={value ?? 0} />
      <output aria-label={`${title} score`}>{value?.toFixed(2) ?? "…"}</output>
    </div>
  );
}

function Verdict({ own, control }: { own: number | null; control: number | null }) {
  if (own === null || control === null) return null;
  return (
    <p class="hint" role="status">
      {control >= own
        ? "The control fits as well or better. That does not mean that your sequence is random: a shuffled copy has less structure to honour, so it is often easier to fit."
        : "The control fits less well. That alone does not show that your sequence has structure."}{" "}
      Fit judges the drawing. To judge against chance, compare the two shapes
      {grid.value ? "." : ", and see the E-values under Matches."}
    </p>
  );
}

function toggleControl(): void {
  isControlShown.value = !isControlShown.value;
}

export function TestPanel() {
  const comparing = agreementProgress.value;
  return (
    <div class="tests">
      <section class="stack">
        <h3>Would chance look the same?</h3>
        <p class="hint">
          A shuffled copy is folded with the same settings. Whatever it shows too comes from the
          method or the composition, not from the order of the symbols.
        </p>
        <button type="button" onClick={toggleControl}>
          {isControlShown.value ? "Hide" : "Show"} the shuffled control
        </button>
      </section>
      <section class="stack">
        <h3>Does the {shapeNoun} fit the affinities?</h3>
        <p class="hint">
          1 is a perfect fit. Where it is low, the {shapeNoun} could not honour every affinity, so
          trust its contacts less.
        </p>
        <Score title="Fit" value={fit.value} />
        {isControlShown.value && <Score title="Control" value={controlFit.value} />}
        {isControlShown.value && <Verdict own={fit.value} control={controlFit.value} />}
        <button type="button" disabled={!finished.value} onClick={() => colourBy("fit")}>
          Colour the {shapeNoun} by fit
        </button>
      </section>
      {!grid.value && (
        <section class="stack">
          <h3>Do other starts agree?</h3>
          <p class="hint">
            The input is folded again from other starting shapes. A contact that they all make is in
            the symbols; one that comes and goes was made by the projection. 1 is full agreement.
          </p>
          {agreement.value !== null ? (
            <>
              <Score title="Agreement" value={agreement.value} />
              <p class="hint">The profile under the curve gives it for each position.</p>
            </>
          ) : comparing !== null ? (
            <div class="row">
              <progress class="grow" aria-label="Comparing starts" value={comparing} />
              <button type="button" onClick={cancelComparison}>
                Stop
              </button>
            </div>
          ) : (
            <button type="button" disabled={!finished.value} onClick={compareStarts}>
              Compare starts
            </button>
          )}
        </section>
      )}
    </div>
  );
}
