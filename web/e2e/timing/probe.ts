/** A stopwatch inside the page, from what the user did to the last reply that Python gave to it. */

import type { Page } from "@playwright/test";

interface Call {
  method: string;
  /** When the page had dealt with the reply. */
  answered?: number;
}

declare global {
  var probe: { acted?: number; calls: Map<string, Call> };
}

/** Python counts as idle once the page has asked it nothing for this long. */
const QUIET_MS = 150;

/** Runs before the page's own scripts. It reads Comlink's messages as they pass. */
export function installProbe(): void {
  self.probe = { calls: new Map() };
  const act = ({ timeStamp }: Event) => {
    probe.acted ??= timeStamp;
  };
  for (const type of ["click", "change"]) addEventListener(type, act, { capture: true });
  const hear = ({ data }: MessageEvent) => {
    const call = probe.calls.get(data.id);
    if (call) call.answered = performance.now();
  };
  Worker.prototype.postMessage = new Proxy(Worker.prototype.postMessage, {
    apply(post, worker: Worker, values) {
      const [{ id, path, argumentList }] = values;
      if (path?.[0] === "call") {
        const [{ value: method }, { value: args }] = argumentList;
        probe.calls.set(id, { method: method === "resume" ? args.task : method });
      }
      Reflect.apply(post, worker, values);
      worker.addEventListener("message", hear);
    },
  });
}

/** The seconds from the action's click or change to the reply to `method`, or else to the last. */
export async function timed(page: Page, action: () => Promise<unknown>, method?: string) {
  await page.evaluate(() => {
    self.probe = { calls: new Map() };
  });
  await action();
  const ended = await page.waitForFunction(
    ({ method, quiet }) => {
      const calls = [...probe.calls.values()];
      if (method) return calls.find((call) => call.method === method)?.answered;
      const last = calls.at(-1)?.answered;
      return last && performance.now() - last > quiet && last;
    },
    { method, quiet: QUIET_MS },
    { polling: 50 },
  );
  return ended.evaluate((time) => (Number(time) - Number(probe.acted)) / 1000);
}

/** The seconds from the action that was last timed to the last reply of one of its tasks. */
export function untilEndOf(page: Page, task: string): Promise<number> {
  return page.evaluate((wanted) => {
    const last = [...probe.calls.values()].findLast(({ method }) => method === wanted);
    return (Number(last?.answered) - Number(probe.acted)) / 1000;
  }, task);
}

/** Until Python has nothing to do and the last frame is drawn, so that the next step starts fresh. */
export async function rest(page: Page): Promise<void> {
  await page.waitForFunction(
    () =>
      !["loading", "running"].includes(document.body.dataset.state ?? "") &&
      [...probe.calls.values()].every(({ answered }) => answered) &&
      !document.querySelector("canvas[data-settled=false]"),
    null,
    { polling: 50 },
  );
}
