/**
 * Copies messages into and out of Python's memory.
 *
 * Once that has grown past 2 GiB, Pyodide's own conversions misread addresses: `toJs` gives zeros
 * for a buffer, and so does an ASCII string. `getBuffer` stays right, so only bytes cross.
 */

import type { PyBuffer, PyCallable, PySequence } from "pyodide/ffi";
import type { Message } from "./wire.ts";

type PyMessage = PySequence & { get(index: number): PyBuffer };

export function responder(wire: Record<"allocate" | "respond", PyCallable>) {
  const { allocate, respond } = wire;
  return (request: Message): Message => {
    const inbox: PyMessage = allocate(...request.map((part) => part.length));
    visit(inbox, (bytes, index) => bytes.set(request[index]));
    const outbox: PyMessage = respond(inbox);
    const reply = visit(outbox, (bytes) => bytes.slice());
    inbox.destroy();
    outbox.destroy();
    return reply;
  };
}

function visit<Result>(
  message: PyMessage,
  use: (bytes: Uint8Array, index: number) => Result,
): Result[] {
  return Array.from({ length: message.length }, (_, index) => {
    const part = message.get(index);
    const view = part.getBuffer("u8");
    const result = use(view.data as Uint8Array, index);
    view.release();
    part.destroy();
    return result;
  });
}
