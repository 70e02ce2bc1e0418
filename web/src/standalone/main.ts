/** The script of the HTML file that gms_core/export/html.py writes. */

import type { Content } from "./content.ts";
import { Exhibit } from "./exhibit.ts";

function fromBase64(text: string): ArrayBuffer {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes.buffer;
}

const content: Content<string> = JSON.parse(document.getElementById("content")?.textContent ?? "");
new Exhibit(document.getElementById("exhibit") as HTMLElement, content, fromBase64);
