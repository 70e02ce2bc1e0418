import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { IconButton } from "../controls/IconButton.tsx";
import { heading, isLeftOver, retitle } from "../state/view.ts";

/** The title of the shape and of its pictures. Enter keeps an edit, and Escape drops it. */
export function Title() {
  const [isEditing, setEditing] = useState(false);
  const holder = useRef<HTMLDivElement>(null);
  const isDropped = useRef(false);
  const wasLeftByKey = useRef(false);

  useLayoutEffect(() => {
    const box = holder.current?.querySelector("input");
    box?.focus();
    box?.select();
    if (wasLeftByKey.current) holder.current?.querySelector("button")?.focus();
    isDropped.current = wasLeftByKey.current = false;
  }, [isEditing]);

  function onKeyDown(event: KeyboardEvent) {
    if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.preventDefault();
    event.stopPropagation();
    isDropped.current = event.key === "Escape";
    wasLeftByKey.current = true;
    (event.target as HTMLElement).blur();
  }

  return (
    <div class="row grow title" ref={holder}>
      {isEditing ? (
        <input
          type="text"
          class="grow"
          aria-label="Title"
          placeholder="Empty for the description"
          defaultValue={heading.value}
          onKeyDown={onKeyDown}
          onBlur={({ currentTarget }) => {
            if (!isDropped.current) retitle(currentTarget.value);
            setEditing(false);
          }}
        />
      ) : (
        <>
          <h2 class="clipped" title={heading.value}>
            <strong>{heading}</strong>
          </h2>
          {heading.value && !isLeftOver.value && (
            <IconButton icon="pencil" label="Edit the title" onClick={() => setEditing(true)} />
          )}
        </>
      )}
    </div>
  );
}
