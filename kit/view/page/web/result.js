import { h, setChildren } from "./dom.js";
import { createPause } from "./pause.js";
import { tr } from "./translation.js";
import { describeValue } from "./value.js";

const OUTCOME_SIGNS = {
  finished: "→",
  paused: "‖",
  step_limit: "■",
  stopped: "■",
  failed: "✕",
  refused: "✕",
  not_run: "·",
};

/** Create the result line. If `send` is given, a pause can be answered, and answered again. */
export function createResult(send) {
  const message = h("div.result-words", { role: "status" });
  const sign = h("span.sign", { "aria-hidden": "true" });
  const forms = createPause(send);
  const element = h("div.result", { tabindex: -1 }, sign, h("div.result-body", message, forms.element));

  function show({ result, pause, items }, { canAnswer = true, canGoBack = true } = {}) {
    const { outcome, path, facts, detail, usage } = result;
    element.dataset.outcome = outcome;
    sign.textContent = OUTCOME_SIGNS[outcome];
    const isWaiting = canAnswer && outcome === "paused";
    forms.show(pause, { isWaiting, canGoBack: canAnswer && canGoBack });
    setChildren(
      message,
      (path || facts.length > 0) &&
        h(
          "div.result-line",
          path && h(path.length > 70 ? "span.path.long" : "span.path", path),
          facts.map((fact) => [" ", h("span.fact", fact)]),
        ),
      detail &&
        h("div.detail", pause.review ? tr("The run waits for a decision on each call.") : detail),
      pause.question &&
        h("details", h("summary", tr("The whole question")), describeValue(pause.question, items)),
      usage && h("div.usage.aside", usage),
    );
  }

  return { element, show };
}

/** Show which nodes are running in a slow run, and how to stop a run that does not end. */
export function describeProgress({ doing, nodes, seconds, stuck }, isSecret) {
  if (!doing) return [];
  const where = isSecret && !stuck ? "" : nodes.join(" + ");
  return [
    h("progress", { "aria-label": doing }),
    h("div", `${doing} ${where} … ${seconds.toFixed(1)} s`),
    stuck &&
      h(
        "div.stuck",
        tr(
          "To stop this run, press ■ in the toolbar. If the node is waiting and does not stop, " +
            "choose Kernel ▸ Restart Kernel. Your notebook keeps what you wrote.",
        ),
      ),
  ];
}
