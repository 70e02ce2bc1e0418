/** Starts Pyodide from the payloads alone, inside a classic worker. */

import "./disguise.ts";
import { loadPyodide, type PyodideAPI } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import type { Payloads } from "./delivery.ts";
import { filesOf, inflate } from "./unpack.ts";

export type OnProgress = (fraction: number, label: string) => void;

const LOADING_SHARE = 0.6;

export async function boot(payloads: Payloads, onProgress: OnProgress): Promise<PyodideAPI> {
  const needed = [payloads.wasm, payloads.runtime, payloads.package];
  const total = needed.reduce((sum, { size }) => sum + size, 0);
  let loaded = 0;
  const count = (bytes: number) => {
    loaded += bytes;
    onProgress((LOADING_SHARE * loaded) / total, "Loading Python");
  };
  const [wasm, ...packs] = await Promise.all(needed.map((payload) => inflate(payload, count)));
  onProgress(LOADING_SHARE, "Starting Python");
  return Promise.race([supply(wasm), startWith(packs)]);
}

/**
 * No option of Pyodide takes the interpreter's bytes, and it hangs if they fail to instantiate.
 * So this answers its requests, and rejects on that failure.
 */
function supply(wasm: Uint8Array<ArrayBuffer>): Promise<never> {
  self.fetch = async () => new Response();
  return new Promise((_resolve, reject) => {
    WebAssembly.instantiateStreaming = (_response, imports) => {
      const instantiated = WebAssembly.instantiate(wasm, imports);
      instantiated.catch(reject);
      return instantiated;
    };
  });
}

function startWith(packs: Uint8Array[]): Promise<PyodideAPI> {
  return loadPyodide({
    createPyodideModule,
    indexURL: "file:///",
    env: { PYTHONPATH: "/lib/python3.14" }, // plain files import faster than an archive
    lockFileContents: JSON.stringify({ info, packages: {} }),
    async fsInit(FS) {
      for (const [path, bytes] of packs.flatMap((pack) => [...filesOf(pack)])) {
        FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        FS.writeFile(path, bytes, { canOwn: true });
      }
    },
  });
}
