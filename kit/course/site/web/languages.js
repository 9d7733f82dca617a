// The editions that kit/course/site/editions.py has published, and the switch between them.
import { tr } from "./translation.js";

const editions = new Map();

/** One language's catalog and the hashes of its lessons, and where each of its files is. */
export function loadEdition(site, language) {
  if (!editions.has(language)) editions.set(language, fetchEdition(site, language));
  return editions.get(language);
}

async function fetchEdition(site, language) {
  const folder = `${site}locales/${language}/`;
  const edition = await (await fetch(`${folder}edition.json`)).json();
  const isTranslated = (path) => Object.hasOwn(edition.translated, path);
  return {
    ...edition,
    language,
    languageOf: (path) => (isTranslated(path) ? language : "en"),
    addressOf: (path) => `${isTranslated(path) ? folder : site}files/${encodeURI(path)}`,
  };
}

/** Put a list of the languages in the menu bar. Choosing one saves all work and opens the site anew. */
export function addSwitch(languages, current, saveAll) {
  const list = Object.assign(document.createElement("select"), { id: "whichway-language" });
  list.ariaLabel = list.title = tr("Language");
  for (const language of languages) {
    const lang = language.replace("_", "-");
    const name = new Intl.DisplayNames(lang, { type: "language" }).of(lang);
    list.add(Object.assign(new Option(name, language, false, language === current), { lang }));
  }
  list.addEventListener("change", async () => {
    const address = new URL(location);
    address.searchParams.set("lang", list.value);
    list.value = current; // The page stays as it is if a file cannot be saved.
    await saveAll();
    location.replace(address);
  });
  const href = new URL("languages.css", import.meta.url);
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
  document.getElementById("jp-top-panel").append(list);
}
