/** The settings that act on the model. Python says which they are, and where each one goes. */

import { signal } from "@preact/signals";
import type { Field } from "../domain/protocol.ts";
import { resetSettings } from "../state/actions.ts";
import { wantsMatches } from "../state/layout.ts";
import { form } from "../state/model.ts";
import { workId } from "../state/work.ts";
import { SettingField } from "./SettingField.tsx";

/** A reset, like another work, makes the boxes anew, so that none keeps text that it refused. */
const resets = signal(0);

function reset(): void {
  resets.value++;
  resetSettings();
}

function fieldsIn(place: Field["place"]) {
  return form.value.fields
    .filter((field) => field.place === place)
    .map((field) => (
      <SettingField key={`${field.name} ${workId.value} ${resets.value}`} field={field} />
    ));
}

export function Settings() {
  return (
    <>
      {fieldsIn("main")}
      <div class="row spread">{fieldsIn("row")}</div>
    </>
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
