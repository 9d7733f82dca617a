// JupyterLite's kernel imports this module in place of Pyodide's, and gets a Python with the kit.
import { unpack } from "./archive.mjs";
import { supportDatabases } from "./databases.mjs";
import { loadPyodide as loadBarePyodide } from "./pyodide.mjs";
import { instance as loadGraphviz } from "./viz.mjs";

// A private window would not keep Pyodide's largest file for the next lesson, unless it is packed.
const plainFetch = globalThis.fetch.bind(globalThis);
globalThis.fetch = async (url, options) => {
  if (!String(url).endsWith("/pyodide.asm.wasm")) return plainFetch(url, options);
  const { body } = await plainFetch(`${url}.bin`, options);
  const headers = { "Content-Type": "application/wasm" };
  return new Response(body.pipeThrough(new DecompressionStream("gzip")), { headers });
};

const language = new URL(import.meta.url).searchParams.get("lang");

// At once, because the first kernel's worker is ahead of JupyterLite.
export const started = start();

export async function loadPyodide({ stdout, stderr }) {
  const pyodide = await started;
  pyodide.setStdout({ batched: stdout });
  pyodide.setStderr({ batched: stderr });
  return pyodide;
}

async function start() {
  const [pyodide, graphviz, packages, kit, translations] = await Promise.all([
    loadBarePyodide({ env: { PYTHONHASHSEED: "0", WHICHWAY_LANG: language ?? "en" } }),
    loadGraphviz(),
    download("packages.bin"),
    download("kit.bin"),
    language && download(`kit-${language}.bin`),
  ]);
  const installed = pyodide.runPython("import site; site.getsitepackages()[0]");
  unpack(pyodide, packages, installed);
  unpack(pyodide, kit, `${installed}/kit`);
  if (translations) unpack(pyodide, translations, `${installed}/kit`);
  globalThis.whichway = {
    supportDatabases: (folder) => supportDatabases(pyodide.FS.lookupPath(folder).node.mount.type),
    downloadNow,
    unpack: (archive, folder) => unpack(pyodide, archive, folder),
    runDot: (source) => graphviz.renderString(source, { format: "json0" }),
    setTimer: (signal, seconds) => pyodide.setInterruptBuffer(timer(signal, seconds)),
    stopTimer: () => pyodide.setInterruptBuffer(undefined),
    memoryBytes: () => pyodide._module.HEAP8.length,
  };
  pyodide.runPython("import pyodide_kernel, kit.course.site.kernel as kernel; kernel.prepare()");
  return pyodide;
}

async function download(name) {
  // "no-cache" asks the server whether it has a newer file, and uses the stored one if not.
  const response = await fetch(new URL(name, import.meta.url), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name} could not be loaded: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** An `import` in Python cannot await. The result is empty if the download fails. */
function downloadNow(name) {
  const request = new XMLHttpRequest();
  request.open("GET", new URL(name, import.meta.url), false);
  request.responseType = "arraybuffer";
  request.timeout = 120_000;
  try {
    request.send();
  } catch {
    return new Uint8Array();
  }
  return new Uint8Array(request.response ?? []);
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
