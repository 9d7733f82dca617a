// JupyterLite's kernel imports this module in place of Pyodide's, and gets a Python with the kit.
import { loadPyodide as loadBarePyodide } from "./pyodide.mjs";
import { instance as loadGraphviz } from "./viz.mjs";

const IPYTHON_CONFIG = 'get_config().InteractiveShellApp.extensions = ["kit.course.site.kernel"]';

export async function loadPyodide(options) {
  const [pyodide, graphviz, packages] = await Promise.all([
    // The settings list JupyterLite's packages, so that it does not install them. We bring them.
    loadBarePyodide({ ...options, packages: [], env: { PYTHONHASHSEED: "0" } }),
    loadGraphviz(),
    download("packages.tar.xz"),
  ]);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(packages, "xztar", { extractDir });
  pyodide.FS.mkdirTree("/etc/ipython");
  pyodide.FS.writeFile("/etc/ipython/ipython_config.py", IPYTHON_CONFIG);
  globalThis.whichway = {
    runDot: (source) => graphviz.renderString(source, { format: "json0" }),
    setTimer: (signal, seconds) => pyodide.setInterruptBuffer(timer(signal, seconds)),
    stopTimer: () => pyodide.setInterruptBuffer(undefined),
    memoryBytes: () => pyodide._module.HEAP8.length,
  };
  return pyodide;
}

async function download(name) {
  // "no-cache" asks the server whether it has a newer file, and uses the stored one if not.
  const response = await fetch(new URL(name, import.meta.url), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name} could not be loaded: ${response.status}`);
  return response.arrayBuffer();
}

/**
 * Send Python a signal at intervals, even while it is busy.
 *
 * Python keeps reading `buffer[0]` to see whether another thread has put a signal there. Threads
 * can share memory only on a site with special headers, so this buffer looks at the clock instead.
 */
function timer(signal, seconds) {
  let last = Date.now();
  return {
    get 0() {
      const now = Date.now();
      if (now - last < 1000 * seconds) return 0;
      last = now;
      return signal;
    },
    set 0(_cleared) {},
  };
}
