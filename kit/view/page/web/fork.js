import { button, form, h, panel, setChildren, setOptions, submit } from "./dom.js";
import { createPicture } from "./picture.js";
import { createResult } from "./result.js";
import { describeState } from "./steps.js";

/** Create the form that changes one key after a step, and continues the run from there. */
export function createForkForm(send) {
  const { element, show } = panel("fork", "Fork");
  const [step, key] = ["After step", "Key"].map((label) => h("select", { "aria-label": label }));
  const value = h("input", { "aria-label": "Value", required: true });
  const fork = () =>
    send({ do: "fork", step: step.selectedIndex, key: key.value, text: value.value });
  const phrase = (text, control) => h("label.phrase", text, control);
  const [verb, link] = [h("span"), h("span")];
  let known = null;
  key.addEventListener("change", showKey);
  show(
    form(
      fork,
      phrase("After step", step),
      phrase(verb, key),
      phrase(link, value),
      submit("Run on"),
    ),
  );

  function showKey() {
    const isChat = known.chats.includes(key.value);
    verb.textContent = isChat ? "add to" : "set";
    link.textContent = isChat ? "the user's message" : "to";
    value.placeholder = isChat ? "text" : known.hints[key.value];
  }

  function showChoices(choices) {
    element.hidden = !choices?.steps.length || !choices.keys.length;
    if (element.hidden) return;
    setOptions(step, choices.steps);
    setOptions(key, choices.keys);
    known = choices;
    showKey();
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
    picture.zoom,
    picture.element,
    result.element,
    fold,
  );

  let shown = null;

  function show(svg, pageData) {
    if (pageData === shown) return;
    shown = pageData;
    element.hidden = !pageData.result;
    title.textContent = pageData.title ?? "";
    picture.draw(pageData.result ? svg : "");
    if (!pageData.result) return;
    picture.light(pageData.frames);
    result.show(pageData);
    fold.hidden = !pageData.steps;
    setChildren(state, pageData.steps && describeState(pageData));
  }

  return { element, show };
}
