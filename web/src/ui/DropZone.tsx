import { useEffect, useState } from "preact/hooks";
import { editText, openFiles } from "../state/actions.ts";
import { aimAtFile, isEvolutionOpen } from "../state/evolution.ts";

/** Takes files dropped anywhere on the page, and text dragged in from outside it. */
export function DropZone() {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    let isOwnDrag = false;
    const onEnter = ({ dataTransfer }: DragEvent) =>
      setOver(!isOwnDrag && dataTransfer !== null && !isEvolutionOpen.value);
    const onDrop = (event: DragEvent) => {
      setOver(false);
      if (isOwnDrag || !event.dataTransfer) return;
      event.preventDefault();
      const { files } = event.dataTransfer;
      const text = event.dataTransfer.getData("text/plain");
      if (isEvolutionOpen.value) {
        if (files.length > 0) void aimAtFile(files[0]);
      } else if (files.length > 0) openFiles([...files]);
      else if (text) editText(text, { replaces: true, pasted: true });
    };
    const noteOrigin = ({ type }: DragEvent) => {
      isOwnDrag = type === "dragstart";
    };
    addEventListener("dragstart", noteOrigin, { signal });
    addEventListener("dragend", noteOrigin, { signal });
    addEventListener("dragenter", onEnter, { signal });
    addEventListener("dragover", (event) => isOwnDrag || event.preventDefault(), { signal });
    addEventListener("drop", onDrop, { signal });
    return () => listening.abort();
  }, []);
  return isOver ? (
    <div class="drop-zone" aria-hidden="true" onDragLeave={() => setOver(false)}>
      Drop to open
    </div>
  ) : null;
}
