// Run precompile.py in Pyodide, on files of this computer: node precompile.mjs RUNTIME PACKAGES
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, packages] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/runtime", runtime);
pyodide.mountNodeFS(pyodide.runPython("import site; site.getsitepackages()[0]"), packages);
try {
  pyodide.pyimport("kit.course.site.precompile").precompile("/runtime/python_stdlib.zip");
} catch (error) {
  console.error(error.message); // Node itself would print a very long line of Pyodide's code.
  process.exitCode = 1;
}
