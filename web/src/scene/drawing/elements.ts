/** SVG elements that are kept and changed, as making them anew for each frame would be slow. */

export const SVG = "http://www.w3.org/2000/svg";

/** Only what differs is written, since each write has the browser paint again. */
export function set(element: Element, attributes: Record<string, string | number>): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
}

/** The children of `parent`, once it has exactly `count` of them. */
export function childrenFor(parent: Element, tag: string, count: number): Element[] {
  while (parent.children.length > count) parent.lastElementChild?.remove();
  while (parent.children.length < count) parent.append(document.createElementNS(SVG, tag));
  return [...parent.children];
}
