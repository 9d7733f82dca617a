// Start the first kernel while JupyterLab loads. lab/index.html runs this at once.
//
// JupyterLite makes a kernel's worker only when a notebook is open, and has no public way to be
// given one. So its first call of `new Worker` gets the one that is already running.
(() => {
  if (crossOriginIsolated) return; // JupyterLite then uses another kind of worker.
  const { worker, kernel } = document.currentScript.dataset;
  const wanted = new URL(kernel, location).href;
  const { language } = document.documentElement.dataset;
  const early = new Worker(`${worker}?lang=${language}`, { type: "module", name: wanted });

  function offer() {
    const Plain = Worker;
    window.Worker = function (address, options) {
      if (String(address) !== wanted) return new Plain(address, options);
      window.Worker = Plain;
      return early;
    };
  }
  early.addEventListener("message", offer, { once: true });
})();
