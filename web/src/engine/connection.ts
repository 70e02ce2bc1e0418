/** One worker, from its start to its end. */

import { proxy, type Remote, wrap } from "comlink";
import { payloads } from "./delivery.ts";
import { EngineError } from "./errors.ts";
import { takeWorker } from "./spawn.ts";
import type { Message } from "./wire.ts";
import type { Service } from "./worker.ts";

export type EngineStatus =
  | { phase: "starting"; fraction: number; label: string }
  | { phase: "ready" }
  | { phase: "failed"; error: EngineError };

/** A start fails after this long without progress, however slow the network is. */
const STALL_SECONDS = 60;

export class Connection {
  private worker?: Worker;
  private ready = false;
  private ended?: EngineError;
  private watchdog?: ReturnType<typeof setTimeout>;
  private readonly pending = new Set<(error: EngineError) => void>();
  private readonly service: Promise<Remote<Service> | undefined>;

  constructor(private readonly onStatus: (status: EngineStatus) => void) {
    this.service = this.start().catch((cause) => void this.fail(cause));
  }

  call(method: string, args: unknown): Promise<Message> {
    return new Promise((resolve, reject) => {
      if (this.ended) return reject(this.ended);
      this.pending.add(reject);
      this.service
        .then((service) => service?.call(method, args).then(resolve))
        .catch((cause) => this.fail(cause))
        .finally(() => this.pending.delete(reject));
    });
  }

  /** Stops the worker, and rejects its pending and later calls with `error`. */
  end(error: EngineError): void {
    this.ended ??= error;
    clearTimeout(this.watchdog);
    this.worker?.terminate();
    for (const reject of this.pending) reject(error);
    this.pending.clear();
  }

  private async start(): Promise<Remote<Service>> {
    this.progress(0, "Loading Python");
    this.worker = takeWorker();
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.fail(event.message ?? "the browser refused to run its worker");
    };
    const service = wrap<Service>(this.worker);
    await service.start(payloads(), proxy(this.progress));
    clearTimeout(this.watchdog);
    this.ready = true;
    this.watchForDeath(service);
    this.onStatus({ phase: "ready" });
    return service;
  }

  private readonly progress = (fraction: number, label: string): void => {
    if (this.ready || this.ended) return;
    clearTimeout(this.watchdog);
    const stalled = () => this.fail(`nothing happened for ${STALL_SECONDS} seconds`);
    this.watchdog = setTimeout(stalled, STALL_SECONDS * 1000);
    this.onStatus({ phase: "starting", fraction, label });
  };

  /** A worker that the browser ends sends no event, but it does let go of its locks. */
  private watchForDeath(service: Remote<Service>): void {
    const lock = `gms-worker-${Math.random()}`;
    service.hold(lock).then(
      () => navigator.locks.request(lock, () => this.fail("the browser ended its worker")),
      () => {}, // Plain HTTP has no locks. Errors still report the other crashes there.
    );
  }

  private fail(cause: unknown): void {
    if (this.ended) return;
    const reason = summarise(cause);
    const error = this.ready
      ? new EngineError("crash", `Python stopped unexpectedly (${reason}). ${AFTER_CRASH}`, cause)
      : new EngineError("start", `Python could not start (${reason}). ${AFTER_START}`, cause);
    this.end(error);
    this.onStatus({ phase: "failed", error });
  }
}

const AFTER_CRASH = "Try again. If it stops again, use a shorter input or fewer samples.";
const AFTER_START = "Check the connection and try again, or use a current browser.";

/** The last line, since that is where a Python traceback names the cause. */
function summarise(cause: unknown): string {
  const text = cause instanceof Error ? cause.message : String(cause);
  return text.trim().replace(/^.*\n/s, "").replace(/\.$/, "");
}
