/** The Python packages that only opened files and PDF need. The start does not wait for them. */

import type { PyodideAPI } from "pyodide";
import type { Payload } from "./delivery.ts";
import { inflate } from "./unpack.ts";

const PATH = "/seldom.zip";
/** Soon enough that a page which then loses its connection still opens every file. */
const DELAY_MS = 3000;

/** A function that resolves once they can be imported. After a failure it tries again. */
export function installer(pyodide: PyodideAPI, payload: Payload): () => Promise<void> {
  let installed: Promise<void> | undefined;
  const install = () => {
    installed ??= inflate(payload, () => {}).then(
      (bytes) => {
        pyodide.FS.writeFile(PATH, bytes, { canOwn: true });
        pyodide.pyimport("sys").path.append(PATH);
      },
      () => {
        installed = undefined; // most files can do without, so let the call go ahead
      },
    );
    return installed;
  };
  setTimeout(install, DELAY_MS);
  return install;
}
