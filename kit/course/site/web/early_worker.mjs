// The worker that head_start.js starts. Its name is the address of JupyterLite's own worker.
import(`./start.mjs${location.search}`);
await import(self.name);
postMessage("JupyterLite's code is listening.");
