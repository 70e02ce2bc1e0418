import { KIND_NAMES } from "../matches/columns.ts";
import { affinityRamp, KIND_COLOURS } from "./painting.ts";

export type Mode = "matches" | "affinity";

/** What the dot plot's colours mean. */
export function Key({ mode }: { mode: Mode }) {
  if (mode === "affinity") {
    return (
      <p class="hint key">
        0 <i class="ramp" style={{ background: `linear-gradient(90deg, ${affinityRamp()})` }} /> 1
      </p>
    );
  }
  return (
    <p class="hint key">
      {(["direct", "inverted", "tandem"] as const).map((kind) => (
        <span key={kind}>
          <i style={{ background: KIND_COLOURS[kind] }} /> {KIND_NAMES[kind]}
        </span>
      ))}
    </p>
  );
}
