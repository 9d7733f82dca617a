// Choose the language: the link's `?lang=`, else the learner's last choice, else the site's own.
// lab/index.html runs this before JupyterLite has read its settings, which then get the choice.
(() => {
  const { languages, first } = document.currentScript.dataset;
  const locales = JSON.parse(languages); // JupyterLab's name for each language.
  const plain = (name) => name?.toLowerCase().replace("_", "-");
  const called = (name) =>
    Object.keys(locales).find((each) => [each, locales[each]].map(plain).includes(plain(name)));

  const key = `whichway language ${new URL("..", location).pathname}`;
  const asked = called(new URLSearchParams(location.search).get("lang"));
  if (asked) localStorage.setItem(key, asked);
  const language = called(localStorage.getItem(key)) ?? first;
  document.documentElement.dataset.language = language;

  const settings = document.getElementById("jupyter-config-data");
  new MutationObserver((_, observer) => {
    observer.disconnect();
    const config = JSON.parse(settings.textContent);
    const kernel = config.litePluginSettings["@jupyterlite/pyodide-kernel-extension:kernel"];
    kernel.pyodideUrl += `?lang=${language}`;
    config.settingsOverrides["@jupyterlab/translation-extension:plugin"] = { locale: locales[language] };
    settings.textContent = JSON.stringify(config);
  }).observe(settings, { childList: true });
})();
