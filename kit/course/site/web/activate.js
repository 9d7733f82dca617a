// The course's plugin for the site. It does in the browser what `kit lab` does on its server.
import { choicesIn } from "./choices.js";
import { readFilesExactly } from "./files.js";
import { focusWhenShown } from "./focus.js";
import { addSwitch, loadEdition } from "./languages.js";
import { keepLessonsFresh } from "./lessons.js";
import { keepPredictions } from "./predictions.js";
import { shareBetweenTabs } from "./tabs.js";
import { setCatalog } from "./translation.js";

const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);
const edition = await loadEdition(config.baseUrl, document.documentElement.dataset.language);

export function activate(app) {
  const { contents } = app.serviceManager;
  setCatalog(edition.catalog);
  focusWhenShown(app);
  readFilesExactly(contents, edition);
  keepLessonsFresh(contents, config.baseUrl, edition);
  const saveAll = shareBetweenTabs(app, config.baseUrl);
  keepPredictions(app, choicesIn(contents));
  navigator.storage?.persist(); // Or the browser may delete the work when its disk is nearly full.

  app.restored.then(() => {
    const { languages, start } = config.whichway;
    if (languages.length > 1) addSwitch(languages, edition.language, saveAll);
    // JupyterLab says "en" for a language that it has no translation for.
    if (document.documentElement.lang === "en") document.documentElement.lang = edition.language;

    const linksToFile = new URLSearchParams(location.search).has("path");
    const hasNotebook = [...app.shell.widgets("main")].some((widget) => widget.context);
    if (!linksToFile && !hasNotebook) {
      app.commands.execute("docmanager:open", { path: start });
    }
  });
}
