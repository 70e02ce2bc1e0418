import { embedded } from "./delivery.ts";
import { decode, fromBase64 } from "./wire.ts";

/** What the bridge's `opening` returned to the build: the page shows it while Python starts. */
export function opening<Value>(): Value {
  const parts: string[] = JSON.parse(embedded("opening").textContent);
  return decode(parts.map(fromBase64));
}
