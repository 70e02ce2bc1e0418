import { embedded } from "./delivery.ts";
import { type Reply, unwrap } from "./errors.ts";
import { decode, fromBase64 } from "./wire.ts";

/** What the bridge's `opening` returned to the build: the page shows it while Python starts. */
export function opening<Value>(): Value {
  const [text, ...buffers]: string[] = JSON.parse(embedded("opening").textContent);
  return unwrap(decode<Reply<Value>>({ text, buffers: buffers.map(fromBase64) }));
}
