// Open a lesson in the language in use, and an unedited one in its newest version. Neither writes
// a file. Save a notebook without its live widgets.
import { loadEdition } from "./languages.js";

const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
let switcher; // It is started only when an edited lesson is in another language.

export function keepLessonsFresh(contents, site, edition) {
  const [get, save] = [contents.get.bind(contents), contents.save.bind(contents)];
  contents.get = async (path, options) => {
    const model = await get(path, options);
    const better = await betterVersion(model, site, edition).catch(() => null);
    return better ? { ...model, content: better } : model;
  };
  contents.save = (path, model) =>
    save(path, model?.content?.cells ? { ...model, content: withoutWidgets(model.content) } : model);
}

async function betterVersion({ path, content: stored }, site, edition) {
  const stamp = stored?.metadata?.whichway;
  if (!stamp) return null;
  const { cells_sha256: asGiven, language = "en", lesson = path } = stamp;
  const published = edition.lessons[lesson];
  if (!published || asGiven === published) return null;
  if (path === lesson && (await hashOfCells(stored)) === asGiven) return original(edition, lesson);
  if (language === edition.languageOf(lesson)) return null;

  const editions = [edition, await loadEdition(site, language)];
  const [wanted, old] = await Promise.all(editions.map((each) => original(each, lesson)));
  return inEdition(site, [stored, wanted, old]);
}

async function original(edition, lesson) {
  return (await fetch(edition.addressOf(lesson), { cache: "no-cache" })).json();
}

/** Ask `switch_language` of kit/course/site/kernel.py. */
function inEdition(site, notebooks) {
  switcher ??= new Worker(`${site}python/switching_worker.mjs`, { type: "module" });
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => resolve(JSON.parse(data));
    switcher.addEventListener("error", (error) => {
      switcher = null;
      reject(error);
    });
    switcher.postMessage(JSON.stringify(notebooks), [port2]);
  });
}

/** The same hash as `hash_of_cells` in kit/course/site/lessons.py. */
async function hashOfCells(notebook) {
  const texts = notebook.cells.map((cell) => [cell.source].flat().join(""));
  const bytes = new TextEncoder().encode(texts.filter((text) => text.trim()).join("\0"));
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A widget works only while its kernel runs. See kit/course/saving.py. */
function withoutWidgets(notebook) {
  const copy = structuredClone(notebook);
  delete copy.metadata?.widgets;
  for (const cell of copy.cells) {
    for (const output of cell.outputs ?? []) delete output.data?.[WIDGET_VIEW];
  }
  return copy;
}
