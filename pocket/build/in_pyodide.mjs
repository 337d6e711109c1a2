// Runs compiling.py in Pyodide, on the folder that will be a phone's /app.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [work] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${work}/pyodide/pyodide.mjs`));
const env = {
  PYTHONPATH: "/app",
  PYTHONHASHSEED: "0",
  PYTHONOPTIMIZE: "2",
  PYTHONNODEBUGRANGES: "1",
};
const python = await loadPyodide({ env });
for (const name of ["app", "compiled"]) {
  python.FS.mkdir(`/${name}`);
  python.FS.mount(python.FS.filesystems.NODEFS, { root: `${work}/${name}` }, `/${name}`);
}
try {
  await python.runPythonAsync(readFileSync(new URL("compiling.py", import.meta.url), "utf8"));
  await python.runPythonAsync("await main()");
} catch (error) {
  // Node.js would print the whole of Pyodide, as it is one line.
  console.error(error.message);
  process.exit(1);
}
