import { useRef } from "preact/hooks";
import { Icon } from "../controls/Icon.tsx";
import { counted, formatBytes } from "../domain/words.ts";
import { BOX_CAPACITY, editText, openFiles } from "../state/actions.ts";
import { isExample } from "../state/examples.ts";
import { summary } from "../state/reading.ts";
import { run } from "../state/run.ts";
import { source } from "../state/work.ts";

const INVITATION =
  "Paste DNA, RNA, protein or any text, or drop a file: FASTA, GenBank, an alignment, SnapGene, PDB, a table or .gms. To compare sequences, give several FASTA records or files.";

function isAllSelected(box: HTMLTextAreaElement): boolean {
  return box.selectionEnd - box.selectionStart === box.value.length;
}

/** Keeps a long text out of the box, whose layout would freeze the page. */
function divert(event: Event, box: HTMLTextAreaElement, text: string, pasted: boolean): void {
  if (box.value.length + text.length <= BOX_CAPACITY) return;
  event.preventDefault();
  const whole = box.value.slice(0, box.selectionStart) + text + box.value.slice(box.selectionEnd);
  editText(whole, { replaces: isAllSelected(box), pasted });
}

export function SequenceBox() {
  const replaces = useRef(false);
  const isEntering = useRef(false);
  const { text, files } = source.value;
  const preview = files.length > 0 ? (summary.value?.preview ?? "") : INVITATION;
  return (
    <div class="box">
      <label class="visually-hidden" for="sequence">
        Sequence
      </label>
      {files.length > 0 && (
        <div class="row attachment">
          <Icon name="file" />
          <span class="grow clipped">
            {files.length > 1 ? counted(files.length, "file") : files[0].name}
          </span>
          <span class="hint">{formatBytes(files.reduce((sum, file) => sum + file.size, 0))}</span>
        </div>
      )}
      <textarea
        id="sequence"
        class="letters"
        value={text}
        placeholder={preview}
        spellcheck={false}
        autocapitalize="off"
        autocomplete="off"
        onMouseDown={({ currentTarget }) => {
          isEntering.current = document.activeElement !== currentTarget;
        }}
        onClick={({ currentTarget: box }) => {
          // As in an address bar, typing then replaces an example, and a second click edits it.
          const isCaret = box.selectionStart === box.selectionEnd;
          if (isEntering.current && isCaret && isExample(source.value)) box.select();
        }}
        onPaste={(event) => {
          const pasted = event.clipboardData?.getData("text/plain");
          const copiedFiles = [...(event.clipboardData?.files ?? [])];
          if (pasted && isExample(source.value)) event.currentTarget.select();
          if (pasted) divert(event, event.currentTarget, pasted, true);
          else if (copiedFiles.length > 0) openFiles(copiedFiles);
        }}
        onBeforeInput={(event) => {
          replaces.current = isAllSelected(event.currentTarget);
          if (event.data) divert(event, event.currentTarget, event.data, false);
        }}
        onInput={({ currentTarget, inputType }) => {
          const pasted = inputType === "insertFromPaste" || inputType === "insertFromDrop";
          editText(currentTarget.value, { replaces: replaces.current, pasted });
          replaces.current = false;
        }}
        onKeyDown={({ key, ctrlKey, metaKey }) => {
          if (key === "Enter" && (ctrlKey || metaKey)) run("scratch");
        }}
      />
    </div>
  );
}
