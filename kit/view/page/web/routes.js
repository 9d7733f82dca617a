import { form, h, menu, panel, setChildren, setOptions, submit } from "./dom.js";
import { tr, trPlural, withElements } from "./translation.js";

const ROUTE_HUES = [217, 142, 32, 330, 270, 185, 60, 0];

/** Create the decision map. It is drawn only on request, because it takes many runs. */
export function createMap(axes, send) {
  const { element, show } = panel("map", tr("Decision map"));
  const [rows, columns] = [tr("Rows"), tr("Columns")].map(menu);
  const updateColumns = () =>
    setOptions(
      columns,
      axes.filter((name) => name !== rows.value),
    );
  setOptions(rows, axes);
  updateColumns();
  rows.addEventListener("change", updateColumns);
  const draw = () => send({ do: "map", rows: rows.value, columns: columns.value });
  // Translators: each value is a menu of inputs.
  const pair = withElements(tr("{rows} against {columns}"), { rows, columns });
  const sheet = h("div.map-sheet");
  show(
    axes.length < 2
      ? h("p.aside", tr("A map needs two sliders or choices among the controls."))
      : [form(draw, ...pair, submit(tr("Draw the map"))), sheet],
  );

  function showMap(map) {
    if (!map.cells) return setChildren(sheet, map.refusal && h("p.absence", map.refusal));
    const isRoomy = map.labels[1].length <= 4;
    const cell = (route, row, column) => {
      const onclick = () => send({ do: "pick", cell: [row, column] });
      const attributes = { onclick, title: map.routes[route], "data-cell": `${row},${column}` };
      return h("td", routeTag("button", route, attributes, isRoomy && map.routes[route]));
    };
    const heading = (scope) => (label) => h("th", { scope, title: label }, label);
    const corner = h("th.axis", { scope: "col" }, map.names[0]);
    const head = h("tr", corner, map.labels[1].map(heading("col")));
    const over = h("tr", h("td"), h("th.axis", { colspan: map.labels[1].length }, map.names[1]));
    const body = map.cells.map((routes, row) =>
      h(
        "tr",
        heading("row")(map.labels[0][row]),
        routes.map((route, column) => cell(route, row, column)),
      ),
    );
    setChildren(
      sheet,
      h("div.map-scroll", h("table.map", over, head, body)),
      !isRoomy &&
        h(
          "div.map-key",
          map.routes.map((text, route) => routeTag("span", route, {}, text)),
        ),
      h("p.aside", describeSample(map)),
    );
  }

  function showCell(cell) {
    for (const each of sheet.querySelectorAll("[data-cell]")) {
      each.setAttribute("aria-current", each.dataset.cell === cell.join());
    }
  }

  return { element, showMap, showCell };
}

function describeSample({ isComplete, runs }) {
  if (isComplete) {
    return trPlural(
      "From {count} run: every pair of values. Pick a cell to run it.",
      "From {count} runs: every pair of values. Pick a cell to run it.",
      runs,
    );
  }
  return trPlural(
    "From {count} run: a sample, narrowed at each border, so a thin band may be missing. " +
      "Pick a cell to run it.",
    "From {count} runs: a sample, narrowed at each border, so a thin band may be missing. " +
      "Pick a cell to run it.",
    runs,
  );
}

/** Build the label of a route. It has a letter, so that colour is not the only difference. */
function routeTag(name, route, attributes, text) {
  const letter = String.fromCharCode(65 + (route % 26)) + (Math.floor(route / 26) || "");
  const style = `--ww-hue: ${ROUTE_HUES[route % ROUTE_HUES.length]}`;
  const lines =
    text &&
    h(
      "span",
      text.split(" · ").map((line) => h("span", line)),
    );
  return h(`${name}.route`, { style, ...attributes }, h("b", letter), lines);
}

/** Show how many edges the learner's runs have taken so far, and which are left. */
export function describeEdges({ text, found, left, mayHaveMore }, pointer) {
  const edge = ({ id, text }) => [h("code.chip", { tabindex: 0, ...pointer(id) }, text), " "];
  const done = mayHaveMore
    ? tr("✓ You found all the declared edges.")
    : tr("✓ You found them all.");
  return [
    h(
      "div.tally",
      h("b", text),
      h("progress", { value: found, max: found + left.length, "aria-label": text }),
    ),
    left.length
      ? h("div.left", h("span.aside", tr("Left to find")), " ", left.map(edge))
      : h("p.done", done),
    mayHaveMore &&
      h("p.aside", tr("A node marked ? has ways out that are not declared or counted.")),
  ];
}
