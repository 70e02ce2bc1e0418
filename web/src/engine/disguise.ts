// Only a classic worker starts from file:// in Chromium, and Pyodide refuses to run in one.
// It tells them by `importScripts`, so this must be evaluated before Pyodide is.
Object.assign(self, { importScripts: undefined });
