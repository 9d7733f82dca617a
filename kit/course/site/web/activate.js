// The course's plugin for the site. It does in the browser what `kit lab` does on its server.
import { choicesIn } from "./choices.js";
import { readFilesExactly } from "./files.js";
import { keepLessonsFresh } from "./lessons.js";
import { keepPredictions } from "./predictions.js";
import { shareBetweenTabs } from "./tabs.js";

const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);

export function activate(app) {
  const { contents } = app.serviceManager;
  readFilesExactly(contents, config.baseUrl);
  keepLessonsFresh(contents, config);
  shareBetweenTabs(app, config.baseUrl);
  keepPredictions(app, choicesIn(contents));
  navigator.storage?.persist(); // Or the browser may delete the work when its disk is nearly full.

  app.restored.then(() => {
    const linksToFile = new URLSearchParams(location.search).has("path");
    const hasNotebook = [...app.shell.widgets("main")].some((widget) => widget.context);
    if (!linksToFile && !hasNotebook) {
      app.commands.execute("docmanager:open", { path: config.whichway.start });
    }
  });
}
