/** The Web Worker: runs the bridge's calls one at a time, in the order they came. */

import { expose, transfer } from "comlink";
import { boot, type OnProgress } from "./boot.ts";
import type { Payloads } from "./delivery.ts";
import { responder } from "./heap.ts";
import { installer } from "./seldom.ts";
import { carriesFile, encode, type Message } from "./wire.ts";

let respond: (request: Message) => Message;
let installSeldomUsed: () => Promise<void>;
let previous: Promise<unknown> = Promise.resolve();

async function start(payloads: Payloads, onProgress: OnProgress): Promise<void> {
  const pyodide = await boot(payloads, onProgress);
  Object.assign(self, { pyodide }); // for the worker's console, and for tests
  onProgress(0.8, "Loading NumPy");
  respond = responder(pyodide.pyimport("gms_core.bridge.wire"));
  installSeldomUsed = installer(pyodide, payloads.seldom);
}

function asksForPdf(args: unknown): boolean {
  return (args as { extension?: string } | undefined)?.extension === "pdf";
}

/** Rejects only if the interpreter itself has failed. */
async function answer(method: string, args: unknown): Promise<Message> {
  let request: Message;
  try {
    request = await encode([method, args]);
  } catch (cause) {
    const message = `The input could not be read (${cause}). If it is a file, open it again.`;
    return encode({ error: { kind: "input", message } });
  }
  if (carriesFile(request) || asksForPdf(args)) await installSeldomUsed();
  const reply = respond(request);
  const memory = reply.map(({ buffer }) => buffer);
  return transfer(reply, memory);
}

const service = {
  start,
  call(method: string, args: unknown): Promise<Message> {
    const reply = previous.then(() => answer(method, args));
    previous = reply;
    return reply;
  },
  /** Holds a lock for as long as it runs, so that the page can tell when this worker is gone. */
  hold(lock: string): Promise<void> {
    return new Promise((held, refused) => {
      navigator.locks.request(lock, () => new Promise(() => held())).catch(refused);
    });
  },
};

export type Service = typeof service;

expose(service);
