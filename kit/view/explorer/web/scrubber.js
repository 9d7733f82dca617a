/** Step back and forth through a run. `onMove` gets a place in `steps`. */
function createScrubber(onMove) {
  const slider = h("input", { type: "range", min: 0, "aria-label": "Step" });
  slider.addEventListener("input", () => onMove(slider.valueAsNumber));
  const mover = (text, label, by) => {
    const move = () => onMove(Math.min(Math.max(slider.valueAsNumber + by, 0), Number(slider.max)));
    return button(text, move, { "aria-label": label, title: label });
  };
  const [back, forth] = [mover("‹", "Step back", -1), mover("›", "Step forward", 1)];
  const caption = h("span.step-caption");
  const element = h("div.scrubber", back, slider, forth, caption);

  function show(steps, place) {
    element.hidden = !steps;
    if (!steps) return;
    const { label, title } = steps[place];
    slider.max = steps.length - 1;
    slider.value = place;
    slider.setAttribute("aria-valuetext", `Step ${label}: ${title}`);
    back.setAttribute("aria-disabled", place === 0);
    forth.setAttribute("aria-disabled", place === steps.length - 1);
    fill(caption, h("b", `Step ${label} of ${steps.at(-1).label}`), ` ${title}`);
  }

  return { element, show };
}

/** The state after one step, with what that step changed. */
function describeState(steps, place) {
  const step = steps[place];
  let before = new Map();
  for (const earlier of steps.slice(0, place + 1)) {
    if (earlier.within !== step.within) continue;
    if (earlier.isInput) before = new Map();
    if (earlier !== step) before = new Map([...before, ...earlier.state]);
  }
  const written = new Map(step.state);
  const rows = [...new Map([...before, ...written])].map(([key, lines]) => ({
    isHidden: key.startsWith("_"),
    row: stateRow(key, lines, before.get(key), written.has(key) && !step.isInput),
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

function stateRow(key, lines, old, isWritten) {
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
    h("td.aside", isWritten && "written"),
  );
}
