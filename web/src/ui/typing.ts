/**
 * Marks the page while a box of the sidebar has the focus. A phone's keyboard then needs the room,
 * so the stage scrolls away.
 *
 * CSS alone would bring the stage back as the box loses the focus. That is in the middle of a tap,
 * whose click would then land on the stage and not on the button.
 */

const BOXES = '.sidebar :is(textarea, [type="text"], [type="search"])';

export function watchTyping(): void {
  let isPressed = false;

  function mark() {
    const isTyping = Boolean(document.activeElement?.matches(BOXES));
    if (isTyping || !isPressed) document.documentElement.toggleAttribute("data-typing", isTyping);
  }

  addEventListener("focusin", mark);
  addEventListener("focusout", () => setTimeout(mark));
  addEventListener("mousedown", () => {
    isPressed = true;
  });
  addEventListener("mouseup", () => {
    isPressed = false;
    setTimeout(mark);
  });
}
