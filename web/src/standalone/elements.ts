/** The exhibit's markup. Users' text only ever becomes text nodes. */

import type { Legend } from "../scene/index.ts";

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

export function button(text: string, onClick: () => void): HTMLButtonElement {
  const node = element("button", "", text);
  node.addEventListener("click", onClick);
  return node;
}

export function legendOf({ title, kind, entries, ramp }: Legend): HTMLElement {
  const keys = entries.map(({ label, colour }) =>
    element("span", "key", patch("swatch", colour), label),
  );
  if (kind === "gradient") {
    const bar = patch("ramp", `linear-gradient(to right, ${ramp.join()})`);
    keys.splice(0, 2, element("span", "key", entries[0].label, bar, entries[1].label));
  }
  const legend = element("div", "legend", element("strong", "", title), ...keys);
  // A long legend scrolls, which has to work by keyboard too.
  legend.tabIndex = 0;
  legend.role = "group";
  legend.ariaLabel = "Legend";
  return legend;
}

function patch(className: string, background: string): HTMLElement {
  const node = element("span", className);
  node.style.background = background;
  return node;
}
