// Open an unedited lesson in its newest version, and save a notebook without its live widgets.

const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";

export function keepLessonsFresh(contents, config) {
  const [get, save] = [contents.get.bind(contents), contents.save.bind(contents)];
  contents.get = async (path, options) => {
    const model = await get(path, options);
    const newer = await newerVersion(model.path, model.content, config).catch(() => null);
    return newer ? { ...model, content: newer } : model;
  };
  contents.save = (path, model) =>
    save(path, model?.content?.cells ? { ...model, content: withoutWidgets(model.content) } : model);
}

/** The site's newer version of a lesson, if the stored one was run but never edited. */
async function newerVersion(path, stored, config) {
  const published = config.whichway.lessons[path];
  const asGiven = stored?.metadata?.whichway?.cells_sha256;
  if (!published || !asGiven || asGiven === published) return null;
  if ((await hashOfCells(stored)) !== asGiven) return null;
  const address = `${config.baseUrl}files/${encodeURIComponent(path)}`;
  return (await fetch(address, { cache: "no-cache" })).json();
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
