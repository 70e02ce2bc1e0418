import type { ReadonlySignal } from "@preact/signals";
import { useState } from "preact/hooks";
import { WeakerButton } from "../panels/matches/WeakerButton.tsx";
import { form, remarkDetails } from "../state/model.ts";

/** What the shape shows. Why it has this view, and what it leaves out, come on request. */
export function Remark({ text, isMain }: { text: ReadonlySignal<string>; isMain?: boolean }) {
  const [isOpen, setOpen] = useState(false);
  const details = isMain ? remarkDetails.value : "";
  return (
    <p class="hint remark">
      {text}
      {details && (
        <>
          {" "}
          {isOpen && `${details} `}
          <button
            type="button"
            class="link"
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          >
            {isOpen ? "Less" : "More"}
          </button>
        </>
      )}
      {isMain && form.value.drawsMatches && <WeakerButton />}
    </p>
  );
}
