// Runs a Python script under Pyodide: python.mjs [--runtime DIR] [--mount DIR:AT]... SCRIPT [ARG]...
// With --runtime, the standard library and packages are those that the page ships.

import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { loadPyodide } from "pyodide";

const { values, positionals } = parseArgs({
  options: { runtime: { type: "string" }, mount: { type: "string", multiple: true } },
  allowPositionals: true,
});

const pyodide = await loadPyodide({
  stdLibURL: values.runtime && `${values.runtime}/empty.zip`,
  env: { HOME: "/work", PYTHONPATH: "/clone:/lib/python3.14", PYTHONDONTWRITEBYTECODE: "1" },
  async fsInit(FS) {
    const library = values.runtime ? [`${values.runtime}/lib/python3.14:/lib/python3.14`] : [];
    for (const mount of [...library, ...(values.mount ?? [])]) {
      const colon = mount.lastIndexOf(":");
      FS.mkdirTree(mount.slice(colon + 1));
      FS.mount(FS.filesystems.NODEFS, { root: mount.slice(0, colon) }, mount.slice(colon + 1));
    }
  },
});

const [script] = positionals;
pyodide.pyimport("sys").argv = pyodide.toPy(positionals);
try {
  pyodide.runPython(readFileSync(script, "utf8"), { filename: script });
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
}
