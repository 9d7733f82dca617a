import { button, form, h, setChildren, submit } from "./dom.js";

const OUTCOME_SIGNS = { finished: "→", paused: "‖", step_limit: "■", failed: "✕", refused: "✕" };

/** Create the result line. If `onResume` is given, a paused run gets a form for the answer. */
export function createResult(onResume) {
  const message = h("div.result-words", { role: "status" });
  const sign = h("span.sign", { "aria-hidden": "true" });
  const answer = h("input", { "aria-label": "Answer", placeholder: "text, or a Python value" });
  const resume = form(
    () => onResume(answer.value),
    h("span", "Answer"),
    ["True", "False"].map((text) => button(text, () => onResume(text))),
    h("span", "or"),
    answer,
    submit("Resume"),
  );
  const element = h("div.result", sign, h("div.result-body", message, resume));

  function show({ outcome, path, facts, detail }) {
    element.dataset.outcome = outcome;
    sign.textContent = OUTCOME_SIGNS[outcome];
    resume.hidden = !onResume || outcome !== "paused";
    setChildren(
      message,
      h(
        "div.result-line",
        path && h(path.length > 70 ? "span.path.long" : "span.path", path),
        facts.map((fact) => [" ", h("span.fact", fact)]),
      ),
      detail && h("div.detail", detail),
    );
  }

  return { element, show };
}
