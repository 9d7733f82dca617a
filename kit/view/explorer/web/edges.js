import { h } from "./dom.js";

/** Show how many edges the learner's runs have taken so far, and which are left. */
export function describeEdges({ text, found, left, mayHaveMore }, pointer) {
  const edge = ({ id, text }) => [h("code.chip", { tabindex: 0, ...pointer(id) }, text), " "];
  return [
    h(
      "div.tally",
      h("b", text),
      h("progress", { value: found, max: found + left.length, "aria-label": text }),
    ),
    left.length
      ? h("div.left", h("span.aside", "Left to find"), " ", left.map(edge))
      : h("p.done", mayHaveMore ? "✓ You found all the declared edges." : "✓ You found them all."),
    mayHaveMore && h("p.aside", "A node marked ? has ways out that are not declared or counted."),
  ];
}
