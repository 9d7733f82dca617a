import { joinItems, tr } from "./translation.js";

/** Say where the runs of an explorer go, if it continues a thread of the user's. */
export function describeThread(isPrivate) {
  return isPrivate
    ? tr("This is a private copy. To change the thread itself, pass write_back=True.")
    : tr("Each run and answer here is saved in the thread that config names.");
}

export function describeStale(hasMessageBox) {
  return hasMessageBox
    ? tr("The inputs have changed. The next run or message will use them.")
    : tr("The inputs have changed. Press Run.");
}

/** `edited` names the functions that have other code now. */
export function describeOldCode(edited) {
  return tr(
    "This explorer still runs the earlier code of {names}. " +
      "To use the new code, run the cells that build and explore the graph again.",
    { names: joinItems(edited) },
  );
}
