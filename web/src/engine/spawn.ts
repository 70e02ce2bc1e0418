import { embedded } from "./delivery.ts";

declare global {
  /** The worker that launch.ts has made, until the engine takes it. */
  var earlyWorker: Worker | undefined;
}

let url: string | undefined;

/** A worker from a blob starts from file:// too, and inherits the page's security policy. */
export function spawn(): Worker {
  const type = "text/javascript";
  url ??= URL.createObjectURL(new Blob([embedded("worker").textContent], { type }));
  return new Worker(url);
}

export function takeWorker(): Worker {
  const worker = self.earlyWorker ?? spawn();
  self.earlyWorker = undefined;
  return worker;
}
