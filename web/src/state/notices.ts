/** Short messages about something the user just did. */

import { signal } from "@preact/signals";
import { EngineError } from "../engine/errors.ts";

export interface Notice {
  message: string;
  failed?: boolean;
  action?: { title: string; perform(): void };
}

export const notice = signal<Notice | null>(null);

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function report(error: unknown): void {
  // The loss of the worker is reported once, by the run, and not by each call that it ended.
  const isLoss =
    error instanceof EngineError && ["restarted", "crash", "start"].includes(error.kind);
  if (!isLoss) notice.value = { message: messageOf(error), failed: true };
}
