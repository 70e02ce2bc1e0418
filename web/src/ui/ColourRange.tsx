import { useState } from "preact/hooks";
import { NumberField } from "../controls/NumberField.tsx";
import { formatMeasure } from "../domain/words.ts";
import { limitColours } from "../state/colours.ts";
import { laidTrack } from "../state/features.ts";
import { colouring } from "../state/model.ts";
import { messageOf } from "../state/notices.ts";
import { flyTo } from "../state/stage.ts";
import { work } from "../state/work.ts";

/** The values at the two ends of a track's ramp. An empty box means the track's own extreme. */
export function ColourRange() {
  const [refused, setRefused] = useState<{ end: number; message: string } | null>(null);
  const extremes = laidTrack.value?.extremes;
  if (!extremes || colouring.value?.scheme !== "track") return null;
  const peak = laidTrack.value?.peak;
  const [low, high] = work.value.view.limits ?? [null, null];

  function set(end: number, value: number | null) {
    setRefused(null);
    limitColours(end ? [low, value] : [value, high]).catch((error) =>
      setRefused({ end, message: messageOf(error) }),
    );
  }

  return (
    <>
      {["Colour from", "Colour up to"].map((label, end) => (
        <NumberField
          key={label}
          label={label}
          value={end ? high : low}
          step="any"
          isSigned
          placeholder={formatMeasure(extremes[end])}
          refusal={refused?.end === end ? refused.message : null}
          onChange={(value) => set(end, value ?? null)}
        />
      ))}
      {peak && (
        <button type="button" onClick={() => flyTo([peak])}>
          Select the highest value
        </button>
      )}
    </>
  );
}
