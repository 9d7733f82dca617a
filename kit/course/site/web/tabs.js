// Let any number of the browser's tabs show the same files, and lose no edit.
//
// Each open document remembers the text that it last shared with the stored file. If the file has
// another text now, another tab wrote it. A document with no edit of its own then takes that text.
// If it has one, the other tab's version is first stored under a new name.
import { tr } from "./translation.js";

/** Returns a function that saves every open document. */
export function shareBetweenTabs(app, site) {
  const { contents } = app.serviceManager;
  const otherTabs = new BroadcastChannel(`whichway ${site}`);
  const exclusively = lock(`whichway ${site}`);
  const lastShared = new Map(); // The text of each open document, by its context.

  function tellOfCopy({ path, copy }) {
    const actions = [{ label: tr("Open it"), commandId: "docmanager:open", args: { path: copy } }];
    const message = tr("You edited {path} in two tabs at once. The other version is in {copy}.", {
      path,
      copy,
    });
    const options = { autoClose: false, actions };
    app.commands.execute("apputils:notify", { message, type: "warning", options });
  }

  /** Take in what another tab has stored. If both have edits, return the stored file instead. */
  async function catchUp(context) {
    const { type, format } = context.contentsModel;
    const stored = await contents.get(context.path, { content: true, type, format }).catch(() => null);
    if (!stored || context.isDisposed) return null; // Saving writes a deleted file again.
    // Nothing below waits, so the learner cannot type between the comparison and the change.
    const [shared, mine, theirs] = [lastShared.get(context), textIn(context), textOf(stored.content)];
    if (theirs === shared) return null;
    if (mine !== shared && mine !== theirs) return stored;
    if (mine !== theirs) replaceContent(context.model, stored.content);
    lastShared.set(context, textIn(context));
    return null;
  }

  async function keepCopy(stored) {
    const { path, type, format, content } = stored;
    const copy = await freeName(contents, path);
    await contents.save(copy, { type, format, content });
    tellOfCopy({ path, copy });
    otherTabs.postMessage({ path, copy });
  }

  async function track(context) {
    await context.ready;
    if (lastShared.has(context)) return; // This is a second view of the document.
    lastShared.set(context, textIn(context));
    context.disposed.connect(() => lastShared.delete(context));
    const save = context.save.bind(context);
    context.save = () =>
      exclusively(async () => {
        const conflicting = await catchUp(context);
        if (context.isDisposed) return;
        if (conflicting) await keepCopy(conflicting);
        const text = textIn(context); // JupyterLab reads the document before it first waits.
        await save();
        if (lastShared.has(context)) lastShared.set(context, text);
        otherTabs.postMessage({ path: context.path });
      });
  }

  function catchUpAll(path) {
    for (const context of lastShared.keys()) {
      if (!path || context.path === path) exclusively(() => context.isDisposed || catchUp(context));
    }
  }

  function saveAll() {
    const edited = [...lastShared.keys()].filter((context) => context.model.dirty);
    return Promise.all(edited.map((context) => context.save()));
  }

  for (const kind of ["Notebook", "Editor"]) {
    app.docRegistry.addWidgetExtension(kind, { createNew: (_, context) => void track(context) });
  }
  otherTabs.onmessage = ({ data }) => {
    if (data.copy) tellOfCopy(data);
    else if (!document.hidden) catchUpAll(data.path);
  };
  // A browser slows the timers of a tab that is not in front, and autosave with them.
  window.addEventListener("blur", saveAll);
  window.addEventListener("focus", () => catchUpAll());
  document.addEventListener("visibilitychange", () => (document.hidden ? saveAll() : catchUpAll()));
  return saveAll;
}

/** A function that runs jobs one at a time. Without https, it knows only the jobs of this tab. */
function lock(name) {
  if (navigator.locks) return (job) => navigator.locks.request(name, job);
  let last = Promise.resolve();
  return (job) => (last = last.then(job, job));
}

/** What a person has written in a file. Running a notebook does not change it. */
function textOf(content) {
  if (typeof content === "string") return content.replace(/\r\n?/g, "\n");
  const cells = content.cells.map((cell) => {
    return [[cell.source].flat().join(""), cell.cell_type, cell.metadata?.tags ?? []];
  });
  return JSON.stringify(cells.filter(([source]) => source.trim()));
}

function textIn({ model }) {
  return textOf(model.cells ? model.toJSON() : model.toString());
}

function replaceContent(model, content) {
  if (model.cells) model.fromJSON(content);
  else model.fromString(textOf(content));
  model.dirty = false;
}

/** `notes-other-tab.txt` for `notes.txt`, with a number if that name is taken. */
async function freeName(contents, path) {
  for (let number = 1; ; number++) {
    const ending = number === 1 ? "-other-tab" : `-other-tab-${number}`;
    const name = path.replace(/(\.[^./]*)?$/, `${ending}$&`);
    if (!(await contents.get(name, { content: false }).catch(() => null))) return name;
  }
}
