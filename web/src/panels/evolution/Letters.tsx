import { computed } from "@preact/signals";
import { letterRuns } from "../../domain/evolution.ts";
import { counted, symbolNoun } from "../../domain/words.ts";
import { bred, lettersBefore, likeness, setup } from "../../state/evolution.ts";

const letters = computed(() => bred.value?.letters ?? "");
const alphabet = computed(() => bred.value?.alphabet ?? "dna");

/** The best sequence, with the letters of its last improvement marked. */
export function Letters() {
  const [free, seen] = [setup.value?.free, likeness.value];
  if (!free || !seen) return null;
  const runs = letterRuns(letters.value, lettersBefore.value, free);
  const noun = symbolNoun({ alphabet: alphabet.value, unit: "character" });
  return (
    <section class="stack evolution-letters" aria-label="Evolved sequence">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys must reach it */}
      <p class="evolved-letters" tabIndex={0}>
        {runs.map(({ kind, text }, index) => (
          <span key={index} data-kind={kind}>
            {text}
          </span>
        ))}
      </p>
      <p class="hint">
        {counted(free.length, noun)}; {seen.caption}.
        {runs.some(({ kind }) => kind === "changed") && " Marked letters changed last."}
        {free.includes(0) && " Faint ones are locked."}
      </p>
    </section>
  );
}
