import { button, form, h, setChildren, submit } from "./dom.js";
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
  const resume = (text) => send({ do: "resume", text });
  const answer = h("input", { "aria-label": "Answer", placeholder: "text, or a Python value" });
  const answerForm = form(
    () => {
      if (answer.value) resume(answer.value);
      answer.value = "";
    },
    h("span", "Answer"),
    ["True", "False"].map((text) => button(text, () => resume(text))),
    h("span", "or"),
    answer,
    submit("Resume"),
  );
  const continueForm = form(() => resume("None"), submit("Continue"));
  const answered = h("span.answered");
  const again = button("Answer again", () => send({ do: "unanswer" }));
  const history = h("div.form", answered, again);
  const body = h("div.result-body", message, answerForm, continueForm, history);
  const element = h("div.result", sign, body);

  function show({ result, pause, items }, { canAnswer = true, canGoBack = true } = {}) {
    const { outcome, path, facts, detail, usage } = result;
    const isWaiting = send && canAnswer && outcome === "paused";
    element.dataset.outcome = outcome;
    sign.textContent = OUTCOME_SIGNS[outcome];
    answerForm.hidden = !(isWaiting && pause.isAsking);
    continueForm.hidden = !(isWaiting && !pause.isAsking);
    answered.textContent = pause.answered;
    history.hidden = !pause.answered;
    again.hidden = !(send && canAnswer && canGoBack);
    setChildren(
      message,
      (path || facts.length > 0) &&
        h(
          "div.result-line",
          path && h(path.length > 70 ? "span.path.long" : "span.path", path),
          facts.map((fact) => [" ", h("span.fact", fact)]),
        ),
      detail && h("div.detail", detail),
      pause.question &&
        h("details", h("summary", "The whole question"), describeValue(pause.question, items)),
      usage && h("div.usage.aside", usage),
    );
  }

  return { element, show };
}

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
