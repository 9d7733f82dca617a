// Call a Python function in a built site's kernel, with no browser:
// node pyodide.mjs SITE MODULE FUNCTION. Its argument comes as JSON on stdin, and so goes its result.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath, pathToFileURL } from "node:url";

const [site, module, name] = process.argv.slice(2);
process.on("uncaughtException", (error) => {
  console.error(error); // Node itself would print a very long line of Pyodide's code.
  process.exit(1);
});
globalThis.fetch = async (url) => new Response(readFileSync(url)); // Node fetches no files.
globalThis.XMLHttpRequest = class {
  open(_method, url) {
    this.url = url;
  }
  send() {
    if (globalThis.isOffline) throw new Error("The test has cut the connection.");
    this.response = readFileSync(this.url);
  }
};

const { loadPyodide } = await import(pathToFileURL(join(site, "python", "start.mjs")));
const pyodide = await loadPyodide({ stdout: console.error });
pyodide.mountNodeFS("/tests", fileURLToPath(new URL("in_pyodide", import.meta.url)));
pyodide.globals.set("given", await text(process.stdin));
const result = await pyodide.runPythonAsync(`
  import json, os, shutil, sys
  from kit.catalog.folders import BUNDLED

  os.chdir(shutil.copytree(BUNDLED / "notebooks", "/drive"))
  sys.path.append("/tests")
  from ${module} import ${name}

  try:
      result = await ${name}(json.loads(given))
  finally:
      sys.stderr = sys.__stderr__  # The kernel takes it over, and would hide an error.
  json.dumps(result)
`);
console.log(result);
