// A JupyterLab plugin that does in the browser what `kit lab` does on its server.
// It is written as the "container" that JupyterLab loads, so that it needs no bundler.
(() => {
  const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
  const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);

  /** A widget works only while its kernel runs. See kit/course/saving.py. */
  function withoutWidgets(notebook) {
    const copy = structuredClone(notebook);
    delete copy.metadata?.widgets;
    for (const cell of copy.cells) {
      for (const output of cell.outputs ?? []) delete output.data?.[WIDGET_VIEW];
    }
    return copy;
  }

  /** The same hash as `hash_of_cells` in kit/course/site/lessons.py. */
  async function hashOfCells(notebook) {
    const texts = notebook.cells.map((cell) => [cell.source].flat().join(""));
    const bytes = new TextEncoder().encode(texts.filter((text) => text.trim()).join("\0"));
    const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
    return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
  }

  /** The site's newer version of a lesson, if the stored one was run but never edited. */
  async function newerVersion(path, stored) {
    const published = config.whichway.lessons[path];
    const asGiven = stored?.metadata?.whichway?.cells_sha256;
    if (!published || !asGiven || asGiven === published) return null;
    if ((await hashOfCells(stored)) !== asGiven) return null;
    const address = `${config.baseUrl}files/${encodeURIComponent(path)}`;
    return (await fetch(address, { cache: "no-cache" })).json();
  }

  /**
   * Make each save of a document wait for the one before it.
   *
   * Autosave starts every second, even during a slow save. JupyterLab would then take its own write
   * for someone else's, and offer to revert the learner's work.
   */
  function saveOneAtATime(context) {
    const save = context.save.bind(context);
    let running = null;
    context.save = async () => {
      while (running) {
        await running;
        if (!context.model.dirty) return;
      }
      running = save().finally(() => (running = null));
      await running;
    };
  }

  function activate(app) {
    for (const kind of ["Notebook", "Editor"]) {
      app.docRegistry.addWidgetExtension(kind, { createNew: (_, context) => saveOneAtATime(context) });
    }
    const { contents } = app.serviceManager;
    const [get, save] = [contents.get.bind(contents), contents.save.bind(contents)];
    contents.get = async (path, options) => {
      const model = await get(path, options);
      const newer = await newerVersion(model.path, model.content).catch(() => null);
      return newer ? { ...model, content: newer } : model;
    };
    contents.save = (path, model) =>
      save(path, model?.content?.cells ? { ...model, content: withoutWidgets(model.content) } : model);

    app.restored.then(() => {
      const linksToFile = new URLSearchParams(location.search).has("path");
      const hasNotebook = [...app.shell.widgets("main")].some((widget) => widget.context);
      if (!linksToFile && !hasNotebook) {
        app.commands.execute("docmanager:open", { path: config.whichway.start });
      }
    });
  }

  const plugin = { id: "whichway:site", autoStart: true, activate };
  (window._JUPYTERLAB ??= {}).whichway = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
