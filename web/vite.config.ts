/** Self-contained scripts. scripts/build puts them into the page and the Python package. */

import { readFileSync } from "node:fs";
import { defineConfig, type EnvironmentOptions, type LibraryFormats, type Plugin } from "vite";

const text = (path: string) => readFileSync(`${import.meta.dirname}/${path}`, "utf8");

/** For the scripts that travel without the page, and so without its list of licences. */
const NOTICE = `/*! GMS\n${text("../LICENSE")}\nthree.js\n${text("node_modules/three/LICENSE")}*/`;

function bundle(
  name: string,
  entry: string,
  format: LibraryFormats,
  postBanner = "",
): EnvironmentOptions {
  return {
    consumer: "client",
    build: {
      lib: { name, entry, formats: [format], fileName: () => `${name}.js`, cssFileName: name },
      rolldownOptions: { output: { codeSplitting: false, minify: true, postBanner } },
    },
  };
}

/** A classic worker has no module URL. Left in, it makes Vite embed the interpreter once more. */
const withoutModuleUrl: Plugin = {
  name: "without-module-url",
  enforce: "pre",
  transform: {
    filter: { id: /node_modules.pyodide.*\.mjs$/ },
    handler: (code) => code.replaceAll("import.meta.url", '"file:///"'),
  },
};

export default defineConfig({
  logLevel: "warn",
  plugins: [withoutModuleUrl],
  builder: {},
  build: {
    emptyOutDir: false,
    reportCompressedSize: false,
    rolldownOptions: {
      // These concern only the branches of Pyodide that run under Node or that the page never uses.
      external: [/^node:/, "ws"],
      checks: { eval: false, commonJsVariableInEsm: false },
    },
  },
  environments: {
    client: bundle("page", "src/main.tsx", "es"),
    launch: bundle("launch", "src/engine/launch.ts", "iife"),
    worker: bundle("worker", "src/engine/worker.ts", "iife"),
    standalone: bundle("standalone", "src/standalone/main.ts", "iife", NOTICE),
    widget: bundle("widget", "src/widget/main.ts", "es", NOTICE),
  },
});
