import { button, form, h, panel, setChildren, setOptions, submit } from "./dom.js";
import { createPicture } from "./picture.js";
import { createResult } from "./result.js";
import { describeState } from "./steps.js";

/** Create the form that changes one key after a step, and continues the run from there. */
export function createForkForm(send) {
  const { element, show } = panel("fork", "Fork");
  const [step, key] = ["After step", "Key"].map((label) => h("select", { "aria-label": label }));
  const value = h("input", { "aria-label": "Value", placeholder: "text, or a Python value" });
  const fork = () =>
    send({ do: "fork", step: step.selectedIndex, key: key.value, text: value.value });
  const phrase = (text, control) => h("label.phrase", text, control);
  show(
    form(
      fork,
      phrase("After step", step),
      phrase("set", key),
      phrase("to", value),
      submit("Run on"),
    ),
  );

  function showChoices(choices) {
    element.hidden = !choices?.steps.length || !choices.keys.length;
    if (element.hidden) return;
    setOptions(step, choices.steps);
    setOptions(key, choices.keys);
  }

  return { element, showChoices };
}

/** Create the pane that shows a forked run beside the first run. */
export function createForkPane(send, answerPause) {
  const picture = createPicture();
  const result = createResult(answerPause && ((what) => answerPause({ ...what, in_fork: true })));
  const title = h("b");
  const state = h("div");
  const fold = h("details.fork-state", h("summary", "The state at the end of the fork"), state);
  const close = button("Close", () => send({ do: "unfork" }));
  const element = h(
    "div.pane.forked",
    h("div.pane-title", title, close),
    picture.element,
    result.element,
    fold,
  );

  function show(svg, pageData) {
    element.hidden = !pageData.result;
    title.textContent = pageData.title ?? "";
    picture.draw(pageData.result ? svg : "");
    if (!pageData.result) return;
    picture.light(pageData.frames);
    result.show(pageData);
    const { steps, items } = pageData;
    fold.hidden = !steps;
    setChildren(state, steps && describeState(steps, steps.length - 1, items));
  }

  return { element, show };
}
