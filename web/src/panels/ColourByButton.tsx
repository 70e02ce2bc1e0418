import { colourBy } from "../state/colours.ts";
import { colouring } from "../state/model.ts";

/** Colours the curve by what a panel lists. */
export function ColourByButton({ scheme }: { scheme: "group" | "unit" }) {
  return (
    <button
      type="button"
      class="quiet"
      disabled={colouring.value?.scheme === scheme}
      onClick={() => colourBy(scheme)}
    >
      Colour by {scheme}
    </button>
  );
}
