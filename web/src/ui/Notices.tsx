import { useEffect } from "preact/hooks";
import { Dialog } from "../controls/Dialog.tsx";
import { IconButton } from "../controls/IconButton.tsx";
import { uncopied } from "../state/clipboard.ts";
import { notice } from "../state/notices.ts";

const READING_TIME_MS = 6000;

function dismiss(): void {
  notice.value = null;
}

export function Notices() {
  const shown = notice.value;
  // A failure, or an offer to act, stays until it has been dealt with.
  useEffect(() => {
    if (!shown || shown.failed || shown.action) return undefined;
    const timer = setTimeout(dismiss, READING_TIME_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  return (
    <div aria-live="polite" class="notices">
      {shown && (
        <div class="card row" role={shown.failed ? "alert" : undefined}>
          <p class="grow">{shown.message}</p>
          {shown.action && (
            <button
              type="button"
              class="primary"
              onClick={() => {
                dismiss();
                shown.action?.perform();
              }}
            >
              {shown.action.title}
            </button>
          )}
          <IconButton icon="close" label="Dismiss" onClick={dismiss} />
        </div>
      )}
      {uncopied.value !== null && (
        <Dialog
          title="Copy this by hand"
          onClose={() => {
            uncopied.value = null;
          }}
        >
          <p>The browser did not let the page write to the clipboard.</p>
          <textarea
            class="letters"
            aria-label="Text to copy"
            readOnly
            autofocus
            rows={8}
            value={uncopied.value}
            onFocus={({ currentTarget }) => currentTarget.select()}
          />
        </Dialog>
      )}
    </div>
  );
}
