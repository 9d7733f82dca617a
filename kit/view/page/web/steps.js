import { button, h, setChildren } from "./dom.js";
import { tr, trLater, trPlural } from "./translation.js";
import { describeKeys, describeValue } from "./value.js";

const LONG_KEY = 14; // A longer key, or that of a list or dict, stands above its value.
const UNKNOWN = trLater(
  "This value was changed in place, so what it was after this step is not known.",
);

/** Show the state after one step, and mark what that step changed. */
export function describeState({ steps, items, result }, position = steps.length - 1) {
  const step = steps[position];
  const isOver = position === steps.length - 1 && result.outcome !== "paused";
  const state = new Map();
  for (const each of steps.slice(step.first, position + 1)) {
    if (each.first !== step.first) continue; // It is a step of a subgraph.
    for (const [key, value, how] of each.state) state.set(key, [value, each === step && how]);
  }
  const rows = (isHidden) =>
    [...state]
      .filter(([key]) => isBookkeeping(key) === isHidden)
      .map(([key, [value, how]]) => stateRow(key, value, how, items, isOver ? "over" : "open"));
  const hidden = rows(true);
  const label = (text) => h("span.aside", text, " ");
  const worker = ([node, value]) =>
    h("div.sent", label(tr("{node} was sent", { node })), describeValue(value, items));
  return [
    h("table.state", rows(false)),
    hidden.length > 0 && h("details", h("summary", tr("Bookkeeping")), h("table.state", hidden)),
    step.workers.map(worker),
    step.moreWorkers > 0 &&
      h(
        "p.aside",
        trPlural(
          "{count} more worker is not listed.",
          "{count} more workers are not listed.",
          step.moreWorkers,
        ),
      ),
    !step.applied &&
      h("p.aside", tr("The run stopped in this step, so none of its writes was applied.")),
    step.unapplied.map(([node, values]) =>
      h("div.unapplied", label(tr("{node} had returned", { node })), describeKeys(values, items)),
    ),
    step.applied && !step.state.length && h("p.aside", tr("This step wrote nothing.")),
  ];
}

/** Build the table row of one key. `how` says how this step changed it, if it did. */
function stateRow(key, value, how, items, pairs) {
  const shown = value
    ? describeValue(value, items, { isChanged: Boolean(how), pairs })
    : h("span.unknown", tr(UNKNOWN));
  const row = (...cells) => h(how ? "tr.written" : "tr", { "data-key": key }, ...cells);
  if ((value?.kind ?? "single") === "single" && key.length <= LONG_KEY) {
    return row(h("th", { scope: "row" }, key), h("td", shown), h("td.aside", how));
  }
  const title = h("div.key-title", h("span", key), h("span.aside", how));
  return row(h(value?.kind === "chat" ? "td.conversation" : "td", { colspan: 3 }, title, shown));
}

/** `__root__` is not bookkeeping. It is the whole state, if the state declares no keys. */
function isBookkeeping(key) {
  return key.startsWith("_") && key !== "__root__";
}

/** Create the slider that moves through the steps. `onMove` gets the index of a step. */
export function createScrubber(onMove) {
  const slider = h("input", { type: "range", min: 0, "aria-label": tr("Step") });
  slider.addEventListener("input", () => onMove(slider.valueAsNumber));
  const moveButton = (text, label, by) => {
    const move = () => onMove(Math.min(Math.max(slider.valueAsNumber + by, 0), Number(slider.max)));
    return button(text, move, { "aria-label": label, title: label });
  };
  const back = moveButton("‹", tr("Step back"), -1);
  const forward = moveButton("›", tr("Step forward"), 1);
  const caption = h("span.step-caption");
  const element = h("div.scrubber", back, slider, forward, caption);

  function show(steps, position) {
    element.hidden = !steps;
    if (!steps) return;
    const { label: step, title } = steps[position];
    slider.max = steps.length - 1;
    slider.value = position;
    slider.setAttribute("aria-valuetext", tr("Step {step}: {title}", { step, title }));
    back.setAttribute("aria-disabled", position === 0);
    forward.setAttribute("aria-disabled", position === steps.length - 1);
    const place = tr("Step {step} of {last}", { step, last: steps.at(-1).label });
    setChildren(caption, h("b", place), ` ${title}`);
  }

  return { element, show };
}
