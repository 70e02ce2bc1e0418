/** The bubble or loop on which a single symbol is selected. */

import { computed, effect, signal } from "@preact/signals";
import type { Branch } from "../domain/protocol.ts";
import { locate } from "../domain/sequences.ts";
import { call } from "./engine.ts";
import { selection } from "./linking.ts";
import { finished, form, sequences } from "./model.ts";
import { report } from "./notices.ts";

export const branch = signal<Branch | null>(null);

export const clicked = computed(() => {
  const [range, ...others] = selection.value;
  return range && range.end === range.start + 1 && others.length === 0 ? range.start : null;
});

effect(() => {
  const [all, position] = [sequences.value, clicked.value];
  branch.value = null;
  if (!all || position === null || position >= all.codes.length) return undefined;
  if (!finished.value || !form.value.drawsMatches) return undefined;
  const { record, number } = locate(all, position);
  let isCurrent = true;
  call("branches.branch", { record, position: number - 1 }).then(
    (found) => {
      if (isCurrent) branch.value = found;
    },
    (error) => isCurrent && report(error),
  );
  return () => {
    isCurrent = false;
  };
});
