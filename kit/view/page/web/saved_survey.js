import { h, setChildren } from "./dom.js";
import { followSystemTheme, readSavedData, showSavedTurns } from "./kernelless.js";
import { showReport } from "./survey.js";
import { tr } from "./translation.js";

const { report, threads } = readSavedData();
const [overview, opened] = [h("div"), h("div")];
let closeThread = null;
let lastFocused = null; // Where the reader was in the report.

/** The address names the thread, so the browser's Back button leads to the report. */
function showAddress() {
  const [number, turn] = location.hash.match(/\d+/g) ?? [];
  const thread = threads[number];
  closeThread?.();
  overview.hidden = Boolean(thread);
  if (!thread) {
    setChildren(opened);
    lastFocused?.focus();
    return;
  }
  const wanted = turn - thread.first;
  const chosen = wanted in thread.pages ? wanted : thread.pages.length - 1;
  const [stage, back] = [h("div"), h("a", { href: "#" }, tr("← All threads"))];
  setChildren(opened, h("p.survey-opened", back, h("b", thread.title)), stage);
  closeThread = showSavedTurns({ ...thread, chosen }, stage);
  back.focus();
}

followSystemTheme();
showReport(report, overview, (thread, turn) => {
  lastFocused = document.activeElement;
  location.hash = turn === null ? `thread-${thread}` : `thread-${thread}-turn-${turn}`;
});
setChildren(document.getElementById("ww-run"), overview, opened);
addEventListener("hashchange", showAddress);
showAddress();
