import type { ComponentType } from "preact";
import { useMemo } from "preact/hooks";
import type { Sequences } from "../domain/sequences.ts";
import { sequences } from "../state/model.ts";
import "./panels.css";

/** A panel that is absent without sequences and starts afresh, zoom and all, with new ones. */
export function withSequences(Panel: ComponentType<{ all: Sequences }>) {
  return function WithSequences() {
    const all = sequences.value;
    const key = useMemo(() => Symbol(), [all]);
    return all && <Panel key={key} all={all} />;
  };
}
