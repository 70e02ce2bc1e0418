import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Dialog } from "../controls/Dialog.tsx";
import { Icon } from "../controls/Icon.tsx";
import { IconButton } from "../controls/IconButton.tsx";
import { type Entry, MOST_RECENT } from "../domain/recent.ts";
import { entries, listEntries, openEntry, remove, rename, reopen } from "../state/recent.ts";

function when(time: number): string {
  const date = new Date(time);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString("en-GB", isToday ? { timeStyle: "short" } : { dateStyle: "medium" });
}

function NameBox({ entry, onDone }: { entry: Entry; onDone(): void }) {
  const box = useRef<HTMLInputElement>(null);
  const title = entry.name || entry.title;
  useLayoutEffect(() => {
    box.current?.focus();
    box.current?.select();
  }, []);
  return (
    <input
      ref={box}
      type="text"
      class="grow"
      aria-label={`Name of ${title}`}
      defaultValue={title}
      onKeyDown={(event) => {
        if (event.key !== "Enter" && event.key !== "Escape") return;
        event.preventDefault(); // or Escape would close the list
        if (event.key === "Escape") event.currentTarget.value = title;
        event.currentTarget.blur();
      }}
      onBlur={({ currentTarget }) => {
        if (currentTarget.value !== title) rename(entry, currentTarget.value);
        onDone();
      }}
    />
  );
}

function Row({ entry, onOpen }: { entry: Entry; onOpen(): void }) {
  const [mode, setMode] = useState<"plain" | "naming" | "deleting">("plain");
  const title = entry.name || entry.title;
  const isOpen = entry.id === openEntry.value;
  const picture = (
    <span class="picture">
      {entry.picture ? <img src={entry.picture} alt="" /> : <Icon name="file" />}
    </span>
  );
  if (mode === "naming") {
    return (
      <li class="row naming">
        {picture}
        <NameBox entry={entry} onDone={() => setMode("plain")} />
      </li>
    );
  }
  return (
    <li class="row" aria-current={isOpen || undefined}>
      <button type="button" class="quiet grow opener" onClick={onOpen}>
        {picture}
        <strong class="clipped">{title}</strong>
        <span class="hint">
          {entry.detail} · {isOpen ? "open now" : when(entry.time)}
        </span>
      </button>
      <IconButton icon="pencil" label={`Rename ${title}`} onClick={() => setMode("naming")} />
      {/* One button for both presses, so that it keeps the focus. */}
      <button
        type="button"
        class={mode === "deleting" ? "confirm" : "quiet icon-button"}
        aria-label={mode === "deleting" ? `Really delete ${title}` : `Delete ${title}`}
        title="Delete"
        onClick={() => (mode === "deleting" ? remove(entry) : setMode("deleting"))}
        onBlur={() => setMode((now) => (now === "deleting" ? "plain" : now))}
      >
        {mode === "deleting" ? "Delete?" : <Icon name="bin" />}
      </button>
    </li>
  );
}

function RecentWorks({ onClose }: { onClose(): void }) {
  useEffect(() => {
    void listEntries();
    return () => {
      entries.value = null;
    };
  }, []);
  return (
    <Dialog title="Recent work" onClose={onClose}>
      <p class="hint">
        This browser keeps the last {MOST_RECENT} works, and all that you name.
        {entries.value?.length === 0 && " There are none yet."}
      </p>
      <ul class="recent">
        {entries.value?.map((entry) => (
          <Row
            key={entry.id}
            entry={entry}
            onOpen={() => {
              onClose();
              void reopen(entry);
            }}
          />
        ))}
      </ul>
    </Dialog>
  );
}

export function RecentButton() {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <IconButton icon="clock" label="Recent work" onClick={() => setOpen(true)} />
      {isOpen && <RecentWorks onClose={() => setOpen(false)} />}
    </>
  );
}
