import { h } from "./dom.js";
import { describeValue } from "./value.js";

const UNKNOWN = "This value was changed in place, so what it was after this step is not known.";

/** Show the state after one step, and mark what that step changed. */
export function describeState(steps, position, items) {
  const step = steps[position];
  const state = new Map();
  for (const each of steps.slice(step.first, position + 1)) {
    if (each.first !== step.first) continue; // It is a step of a subgraph.
    for (const [key, value, how] of each.state) state.set(key, [value, each === step && how]);
  }
  const rows = (isHidden) =>
    [...state]
      .filter(([key]) => isBookkeeping(key) === isHidden)
      .map(([key, [value, how]]) => stateRow(key, value, how, items));
  const hidden = rows(true);
  const worker = ([node, value]) =>
    h("div.sent", h("span.aside", `${node} was sent `), describeValue(value, items));
  return [
    h("table.state", rows(false)),
    hidden.length > 0 && h("details", h("summary", "Bookkeeping"), h("table.state", hidden)),
    step.workers.map(worker),
    step.moreWorkers > 0 && h("p.aside", `${step.moreWorkers} more workers are not listed.`),
    !step.applied &&
      h("p.aside", "The run stopped in this step, so none of its writes was applied."),
    step.applied && !step.state.length && h("p.aside", "This step wrote nothing."),
  ];
}

/** Build the table row of one key. `how` says how this step changed it, if it did. */
function stateRow(key, value, how, items) {
  const shown = value
    ? describeValue(value, items, { isChanged: Boolean(how) })
    : h("span.unknown", UNKNOWN);
  const row = (...cells) => h(how ? "tr.written" : "tr", { "data-key": key }, ...cells);
  if (value?.kind !== "chat") {
    return row(h("th", { scope: "row" }, key), h("td", shown), h("td.aside", how));
  }
  const title = h("div.chat-title", h("span", key), h("span.aside", how));
  return row(h("td.conversation", { colspan: 3 }, title, shown));
}

/** `__root__` is not bookkeeping. It is the whole state, if the state declares no keys. */
function isBookkeeping(key) {
  return key.startsWith("_") && key !== "__root__";
}
