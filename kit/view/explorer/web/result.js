const OUTCOME_SIGNS = { finished: "→", paused: "‖", step_limit: "■", failed: "✕", refused: "✕" };

/** The result line. With `onResume`, a pause comes with a way to answer it. */
function createResult(onResume) {
  const words = h("div.result-words", { role: "status" });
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
  const element = h("div.result", sign, h("div.result-body", words, resume));

  function show({ outcome, path, facts, detail }) {
    element.dataset.outcome = outcome;
    sign.textContent = OUTCOME_SIGNS[outcome];
    resume.hidden = !onResume || outcome !== "paused";
    fill(
      words,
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

/** Who is at work in a run that takes a while, and how to stop one that will not end. */
function describeProgress({ doing, nodes, seconds, stuck }) {
  if (!doing) return [];
  return [
    h("progress", { "aria-label": doing }),
    h("div", `${doing} ${nodes.join(" + ")} … ${seconds.toFixed(1)} s`),
    stuck &&
      h(
        "div.stuck",
        "If a node never returns, the stop button cannot reach it here. Choose Kernel ▸ Restart " +
          "Kernel, mend the node, and run the cells again. Your notebook keeps what you wrote.",
      ),
  ];
}
