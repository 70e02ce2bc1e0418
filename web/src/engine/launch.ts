/**
 * A script of its own, which runs while the rest of the HTML is still being parsed.
 * A worker needs an idle main thread to start, and later the first drawing holds that.
 */

import { spawn } from "./spawn.ts";

self.earlyWorker = spawn();
// The engine then makes another, and is listening when that fails.
self.earlyWorker.onerror = () => {
  self.earlyWorker = undefined;
};
