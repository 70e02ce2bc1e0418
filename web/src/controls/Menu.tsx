import type { ComponentChildren } from "preact";
import { useId, useRef } from "preact/hooks";

interface Props {
  button: ComponentChildren;
  disabled?: boolean;
  children: ComponentChildren;
}

const MARGIN = 8;

/** A button with a list of actions under it. The browser's popover handles focus and dismissal. */
export function Menu({ button, disabled, children }: Props) {
  const id = useId();
  const opener = useRef<HTMLButtonElement>(null);

  function place(menu: HTMLElement) {
    const anchor = opener.current?.getBoundingClientRect();
    if (!anchor) return;
    // A low button, as on a phone, gets a menu that covers it rather than a sliver below it.
    menu.style.setProperty(
      "--top",
      `${anchor.bottom < innerHeight / 3 ? anchor.bottom + 4 : MARGIN}px`,
    );
    menu.style.setProperty("--left", `${anchor.left}px`);
  }

  return (
    <>
      <button type="button" ref={opener} popovertarget={id} disabled={disabled}>
        {button}
      </button>
      <div id={id} class="menu" popover="auto" onBeforeToggle={(e) => place(e.currentTarget)}>
        {children}
      </div>
    </>
  );
}

interface ItemProps {
  title: string;
  detail: string;
  onChoose(): void;
}

export function MenuItem({ title, detail, onChoose }: ItemProps) {
  return (
    <button
      type="button"
      class="menu-item"
      onClick={({ currentTarget }) => {
        currentTarget.closest<HTMLElement>("[popover]")?.hidePopover();
        onChoose();
      }}
    >
      <strong>{title}</strong> <span class="hint">{detail}</span>
    </button>
  );
}
