/** The page's typed way to call gms_core. */

import { Connection, type EngineStatus } from "./connection.ts";
import { EngineError, type Reply, unwrap } from "./errors.ts";
import { decode } from "./wire.ts";

export { EngineError, type EngineStatus };

type Protocol<Methods> = { [Name in keyof Methods]: (args: never) => unknown };

export class Engine<Methods extends Protocol<Methods>> {
  private connection: Connection;

  /** Starts Python at once. */
  constructor(private readonly onStatus: (status: EngineStatus) => void) {
    this.connection = new Connection(onStatus);
  }

  /** Calls run in order, once Python has started. A failure is always an `EngineError`. */
  async call<Name extends keyof Methods & string>(
    method: Name,
    args: Parameters<Methods[Name]>[0],
  ): Promise<ReturnType<Methods[Name]>> {
    const reply = await this.connection.call(method, args);
    return unwrap(decode<Reply<ReturnType<Methods[Name]>>>(reply));
  }

  /** Starts afresh, which also cancels a call that is running. Python's state is lost. */
  restart(): void {
    this.connection.end(new EngineError("restarted", "Python was restarted."));
    this.connection = new Connection(this.onStatus);
  }
}
