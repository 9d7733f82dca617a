import { h } from "./dom.js";

/** Show which nodes are running in a slow run, and how to stop a run that does not end. */
export function describeProgress({ doing, nodes, seconds, stuck }) {
  if (!doing) return [];
  return [
    h("progress", { "aria-label": doing }),
    h("div", `${doing} ${nodes.join(" + ")} … ${seconds.toFixed(1)} s`),
    stuck &&
      h(
        "div.stuck",
        "If a node never returns, the stop button cannot reach it here. Choose Kernel ▸ Restart " +
          "Kernel, fix the node, and run the cells again. Your notebook keeps what you wrote.",
      ),
  ];
}
