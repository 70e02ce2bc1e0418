import type { Settings } from "../domain/work.ts";
import { choose } from "../state/actions.ts";
import { settings } from "../state/model.ts";
import { choices } from "../state/work.ts";

/** The props that tie a control to a setting. It shows the user's choice before Python has it. */
export function bind<Name extends keyof Settings>(name: Name) {
  const inForce: Partial<Settings> = settings.value;
  return {
    value: (choices.value[name] ?? inForce[name]) as Settings[Name],
    onChange: (value: Settings[Name] | undefined) => choose(name, value),
  };
}

export const DIMENSIONS = [
  [3, "3D"],
  [2, "2D"],
] as const;

export const METHODS = [
  ["ae", "Affinity Embedding"],
  ["tsne", "t-SNE"],
] as const;
