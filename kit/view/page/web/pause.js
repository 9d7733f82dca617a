import { button, form, h, setChildren, submit } from "./dom.js";
import { expandable } from "./text.js";
import { tr, trLater } from "./translation.js";

// For each decision of a review: its label, and what is typed with it.
const DECISIONS = {
  approve: [trLater("Approve")],
  edit: [trLater("Edit"), trLater("The arguments, as JSON")],
  reject: [trLater("Reject"), trLater("A reason for the model (optional)")],
  respond: [trLater("Respond"), trLater("The text that the model gets as the result")],
};

/** Create the forms under a paused run. Without `send`, a pause is shown and cannot be answered. */
export function createPause(send) {
  const resume = (text) => send({ do: "resume", text });
  const placeholder = tr("text, or a Python value");
  const answer = h("input", { "aria-label": tr("Answer"), placeholder });
  const answerForm = form(
    () => answer.value && resume(answer.value),
    h("span", tr("Answer")),
    ["True", "False"].map((text) => button(text, () => resume(text))),
    h("span", tr("or")),
    answer,
    submit(tr("Resume")),
  );
  const continueForm = form(() => resume("None"), submit(tr("Continue")));
  const review = h("div");
  const answered = h("span.answered");
  const again = button(tr("Answer again"), () => send({ do: "unanswer" }));
  const history = h("div.form", answered, again);
  const element = h("div", review, answerForm, continueForm, history);
  let shown = null;

  function show(pause, { isWaiting, canGoBack }) {
    const canAnswer = Boolean(send && isWaiting);
    answerForm.hidden = !(canAnswer && pause.isAsking && !pause.review);
    continueForm.hidden = !(canAnswer && !pause.isAsking);
    answered.textContent = pause.answered;
    history.hidden = !pause.answered;
    again.hidden = !(send && canGoBack);
    if (pause === shown) return; // What was typed stays until the run has gone on.
    shown = pause;
    answer.value = "";
    setChildren(review, pause.review && reviewForm(pause.review, canAnswer && send));
  }

  return { element, show };
}

/** Build the form that takes one of the allowed decisions for each tool call. */
function reviewForm(actions, send) {
  const rows = actions.map((action, at) => reviewRow(action, at, Boolean(send)));
  const resume = () => send({ do: "resume", choices: rows.map((row) => row.choice()) });
  const element = form(resume, ...rows.map((row) => row.element), send && submit(tr("Resume")));
  element.classList.add("ww-review");
  return element;
}

function reviewRow({ name, args, description, decisions }, at, canAnswer) {
  const text = h("textarea", { hidden: true });
  const typed = { edit: args };
  let chosen = null;

  function decide(decision) {
    if (chosen) typed[chosen] = text.value;
    chosen = decision;
    const hint = DECISIONS[decision][1];
    text.hidden = !hint;
    text.value = typed[decision] ?? "";
    text.rows = Math.min(text.value.split("\n").length, 12);
    text.ariaLabel = text.placeholder = hint ? tr(hint) : "";
  }

  const option = (decision) => {
    const onchange = () => decide(decision);
    const radio = h("input", { type: "radio", name: `call-${at}`, required: true, onchange });
    return h("label.choice", radio, tr(DECISIONS[decision][0]));
  };
  const element = h(
    "fieldset.action",
    { "aria-label": tr("The call of {name}", { name }) },
    h("code", h("b", name), " ", args.replace(/\n\s*/g, " ")),
    description && h("div.aside", expandable(description.replace(/\n+/g, "\n"), [], { most: 400 })),
    canAnswer && [h("div.choices", decisions.map(option)), text],
  );
  return { element, choice: () => [chosen, text.value] };
}
