// The "container" that JupyterLab loads for an extension. It is written by hand, so that the
// extension needs no bundler. `kit site` copies this folder, and brings an activate.js of its own.
(() => {
  const address = new URL("activate.js", document.currentScript.src);
  const href = new URL("languages.css", address);
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
  (window._JUPYTERLAB ??= {}).whichway = {
    init() {},
    async get() {
      const { activate } = await import(address);
      const plugin = { id: "whichway:course", autoStart: true, activate };
      return () => ({ __esModule: true, default: plugin });
    },
  };
})();
