import { h } from "./dom.js";

/** Show the state after one step, and mark what that step changed. */
export function describeState(steps, position) {
  const step = steps[position];
  let before = new Map();
  for (const earlier of steps.slice(0, position + 1)) {
    if (earlier.within !== step.within) continue;
    if (earlier.isInput) before = new Map();
    if (earlier !== step) before = new Map([...before, ...earlier.state]);
  }
  const written = new Map(step.state);
  const howChanged = (key) => {
    if (step.inPlace.includes(key)) return "changed in place";
    return written.has(key) && !step.isInput && "written";
  };
  const rows = [...new Map([...before, ...written])].map(([key, lines]) => ({
    isHidden: key.startsWith("_"),
    row: stateRow(key, lines, before.get(key), howChanged(key)),
  }));
  const table = (isHidden) =>
    h(
      "table.state",
      rows.filter((r) => r.isHidden === isHidden).map((r) => r.row),
    );
  return [
    table(false),
    rows.some((row) => row.isHidden) && h("details", h("summary", "Bookkeeping"), table(true)),
    step.workers.map((line) => h("p.aside", line)),
    !step.applied &&
      h("p.aside", "The run stopped in this step, so none of its writes was applied."),
    step.applied && !written.size && h("p.aside", "This step wrote nothing."),
  ];
}

/** Build the table row of one key. `old` holds the lines of the key's earlier value. */
function stateRow(key, lines, old, howChanged) {
  const isWritten = Boolean(howChanged);
  const isNew = (line) => isWritten && !old?.includes(line) && !line.startsWith("…");
  const was = old?.length === 1 && lines.length === 1 && isNew(lines[0]);
  return h(
    isWritten ? "tr.written" : "tr",
    { "data-key": key },
    h("th", { scope: "row" }, key),
    h(
      "td",
      lines.map((line) => h("div", isNew(line) ? h("ins", line) : line)),
      was && h("div.aside", `was ${old[0]}`),
    ),
    h("td.aside", howChanged),
  );
}
