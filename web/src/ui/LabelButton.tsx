import { useState } from "preact/hooks";
import type { Place } from "../domain/protocol.ts";
import { labelAt, setLabel } from "../state/labels.ts";

interface Props {
  place: Place;
  /** What a new label says until the user writes something else. */
  suggestion: string;
}

/** Adds a label to the selection, or rewrites or removes the one that it has. */
export function LabelButton({ place, suggestion }: Props) {
  const [isEditing, setEditing] = useState(false);
  const label = labelAt(place);
  if (!isEditing) {
    return (
      <>
        <button type="button" onClick={() => setEditing(true)}>
          {label ? "Edit label" : "Label"}
        </button>
        {label && (
          <button type="button" onClick={() => setLabel(place, "")}>
            Remove label
          </button>
        )}
      </>
    );
  }
  const text = label?.text ?? suggestion;
  return (
    <input
      type="text"
      aria-label="Label"
      defaultValue={text}
      ref={(box) => {
        if (box && document.activeElement !== box) box.select();
        box?.focus();
      }}
      onKeyDown={(event) => {
        if (event.key === "Escape") event.currentTarget.value = label?.text ?? "";
        if (event.key === "Enter" || event.key === "Escape") event.currentTarget.blur();
        event.stopPropagation();
      }}
      onBlur={({ currentTarget: { value } }) => {
        if (value !== (label?.text ?? "")) setLabel(place, value);
        setEditing(false);
      }}
    />
  );
}
