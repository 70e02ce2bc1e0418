/** Three self-contained scripts. scripts/build puts them into the page and the Python package. */

import { readFileSync } from "node:fs";
import { defineConfig, type EnvironmentOptions, type LibraryFormats, type Plugin } from "vite";

const THREE_LICENCE = readFileSync(`${import.meta.dirname}/node_modules/three/LICENSE`, "utf8");
const GMS_LICENCE = readFileSync(`${import.meta.dirname}/../LICENSE`, "utf8");

function bundle(name: string, entry: string, format: LibraryFormats): EnvironmentOptions {
  return {
    consumer: "client",
    build: {
      lib: { name, entry, formats: [format], fileName: () => `${name}.js`, cssFileName: name },
      rolldownOptions: {
        output: {
          codeSplitting: false,
          minify: true,
          postBanner: `/*! GMS\n${GMS_LICENCE}\nthree.js\n${THREE_LICENCE}*/`,
        },
      },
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
  build: { emptyOutDir: false, reportCompressedSize: false },
  builder: {},
  environments: {
    client: bundle("page", "src/main.tsx", "es"),
    standalone: bundle("standalone", "src/standalone/main.ts", "iife"),
    widget: bundle("widget", "src/widget/main.ts", "es"),
  },
  worker: {
    plugins: () => [withoutModuleUrl],
    rolldownOptions: {
      // These concern only the branches of Pyodide that run under Node or that the page never uses.
      external: [/^node:/, "ws"],
      checks: { eval: false, commonJsVariableInEsm: false },
    },
  },
});
