/** The settings that act on the model. Python says which they are, and where each one goes. */

import { effect, signal } from "@preact/signals";
import type { Field } from "../domain/protocol.ts";
import { resetSettings } from "../state/actions.ts";
import { wantsMatches } from "../state/layout.ts";
import { form } from "../state/model.ts";
import { prefer, preference } from "../state/preferences.ts";
import { runFault } from "../state/run.ts";
import { workId } from "../state/work.ts";
import { SettingField } from "./SettingField.tsx";

/** A reset, like another work, makes the boxes anew, so that none keeps text that it refused. */
const resets = signal(0);

function reset(): void {
  resets.value++;
  resetSettings();
}

function fieldsIn(place: Field["place"], isWanted = (_: Field) => true) {
  return form.value.fields
    .filter((field) => field.place === place && isWanted(field))
    .map((field) => (
      <SettingField key={`${field.name} ${workId.value} ${resets.value}`} field={field} />
    ));
}

const isChoice = (field: Field) => field.control === "choice";

/** The view or the method, which decides what the shape means. */
export function MainChoice() {
  return <>{fieldsIn("main", isChoice)}</>;
}

const areWanted = signal(preference("settings") === "open");

// A refused value is put right where it was entered.
effect(() => {
  if (runFault.value?.setting) areWanted.value = true;
});

/** Folded away for a newcomer. Once opened, they stay open in this browser. */
export function Settings() {
  function onToggle({ currentTarget: { open } }: { currentTarget: HTMLDetailsElement }) {
    areWanted.value = open;
    prefer("settings", open ? "open" : "");
  }
  return (
    <details open={areWanted.value} onToggle={onToggle}>
      <summary>Tune the shape</summary>
      <div class="stack">
        {fieldsIn("main", (field) => !isChoice(field))}
        <div class="row spread">{fieldsIn("row")}</div>
      </div>
    </details>
  );
}

export function MoreSettings() {
  return (
    <details>
      <summary>More settings</summary>
      <div class="stack">
        {fieldsIn("more")}
        {wantsMatches.value && fieldsIn("matches")}
        <button type="button" onClick={reset}>
          Reset all settings
        </button>
      </div>
    </details>
  );
}
