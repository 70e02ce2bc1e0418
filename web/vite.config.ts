/** Three self-contained scripts. scripts/build puts them into the page and the Python package. */

import { readFileSync } from "node:fs";
import { defineConfig, type EnvironmentOptions, type LibraryFormats } from "vite";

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
    // Pyodide asks for these only under Node.
    rolldownOptions: {
      external: [/^node:/, "ws"],
      transform: { define: { "import.meta": "{}" } },
    },
  },
});
