/**
 * After `input`, `memory` and `bug` the engine still works. After `start` and `crash` it needs a
 * restart. `restarted` ends the calls that a restart dropped.
 */
export type ErrorKind = "input" | "memory" | "bug" | "start" | "crash" | "restarted";

/** A failure whose message is ready to show. */
export class EngineError extends Error {
  override name = "EngineError";

  constructor(
    readonly kind: ErrorKind,
    message: string,
    cause?: unknown,
    /** The setting whose value was refused. */
    readonly setting?: string,
  ) {
    super(message, { cause });
  }
}

export function isInputError(error: unknown): error is EngineError {
  return error instanceof EngineError && error.kind === "input";
}

export type Reply<Value> =
  | { value: Value }
  | { error: { kind: ErrorKind; message: string; detail?: string; setting?: string } };

export function unwrap<Value>(reply: Reply<Value>): Value {
  if ("value" in reply) return reply.value;
  const { kind, message, detail, setting } = reply.error;
  if (detail) console.error(detail);
  throw new EngineError(kind, message, detail, setting);
}
