import { button, form, h, menu, panel, setChildren, setOptions, submit } from "./dom.js";
import { createPicture } from "./picture.js";
import { createResult } from "./result.js";
import { describeState } from "./steps.js";
import { tr, withElements } from "./translation.js";

/** Create the form that changes one key after a step, and continues the run from there. */
export function createForkForm(send) {
  const { element, show } = panel("fork", tr("Fork"));
  const [step, key] = [tr("After step"), tr("Key")].map(menu);
  const value = h("input", { "aria-label": tr("Value"), required: true });
  const fork = () =>
    send({ do: "fork", step: step.selectedIndex, key: key.value, text: value.value });
  const sentence = h("span.sentence");
  let known = null;
  let wording = null;
  key.addEventListener("change", showKey);
  show(form(fork, sentence, submit(tr("Run on"))));

  function showKey() {
    const isChat = known.chats.includes(key.value);
    value.placeholder = isChat ? tr("text") : known.hints[key.value];
    // Translators: each value is a menu or a text box.
    const wanted = isChat
      ? tr("After step {step} add to {key} the user's message {value}")
      : tr("After step {step} set {key} to {value}");
    if (wanted === wording) return;
    wording = wanted;
    const focused = sentence.querySelector(":focus");
    setChildren(sentence, phrases(wording, { step, key, value }));
    focused?.focus();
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

/** Keep each control on one line with the words before it. */
function phrases(text, controls) {
  const pieces = text.split(/(?<=\})/).map((piece) => withElements(piece.trim(), controls));
  return pieces.map(([words, control]) => h("label.phrase", words.trim(), control));
}

/** Create the pane that shows a forked run beside the first run. */
export function createForkPane(send, answerPause) {
  const picture = createPicture();
  const result = createResult(answerPause && ((what) => answerPause({ ...what, in_fork: true })));
  const title = h("b");
  const state = h("div");
  const summary = h("summary", tr("The state at the end of the fork"));
  const fold = h("details.fork-state", summary, state);
  const close = button(tr("Close"), () => send({ do: "unfork" }));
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
