// Make a prediction a commitment: its card takes one choice, and shows that choice from then on.
// The notebook is not changed, so its outputs are the same for every learner, and nbval can check
// them. kit/view/cards/prediction.py writes the card.
import { tr, trLater } from "./translation.js";

const LABEL = ".ww-quiz > .ww-quiz-label";
const WAS_RIGHT = trLater("Your prediction was right.");
const WAS_WRONG = trLater(
  "Your prediction was not right. The progress board lists it, for you to review.",
);
const notSaved = (reason) => tr("Your prediction could not be saved. {reason}", { reason });

/**
 * `store.read(notebook)` gives every `{question, option}` of that notebook's workspace, the oldest
 * first. `store.add(notebook, choice)` stores one more.
 */
export function keepPredictions(app, store) {
  const href = new URL("predictions.css", import.meta.url);
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
  const warn = (error) =>
    app.commands.execute("apputils:notify", { message: notSaved(error.message), type: "error" });
  app.docRegistry.addWidgetExtension("Notebook", {
    createNew: (panel) => void watch(panel, store, warn),
  });
}

function watch(panel, store, warn) {
  let choices = [];
  let pending = Promise.resolve();

  /** One job at a time, so that a second click sees the first. */
  function queue(job) {
    pending = pending.then(job).catch(warn).then(showAll);
  }

  async function load() {
    choices = await store.read(panel.context.path).catch(() => choices);
  }

  async function commit(card, option) {
    await load(); // The learner may have chosen in another tab, or in a copy of this lesson.
    if (chosenOption(card, choices)) return;
    const choice = { question: card.question, option: textOf(option) };
    choices.push(choice);
    await store.add(panel.context.path, choice);
  }

  function showAll() {
    if (panel.isDisposed) return;
    for (const card of cardsIn(panel)) show(card, chosenOption(card, choices));
  }

  // A key press on an option is a click too.
  panel.node.addEventListener("click", (event) => {
    const option = event.target.closest(".ww-quiz summary")?.parentElement;
    const card = option && cardsIn(panel).find((each) => each.options.includes(option));
    if (!card) return;
    event.preventDefault();
    queue(() => commit(card, option));
  });
  panel.node.addEventListener("focusin", (event) => {
    if (!panel.node.contains(event.relatedTarget)) queue(load);
  });
  // A card is new after each run of its cell, and a search of the page can open an option.
  const changes = { subtree: true, childList: true, attributeFilter: ["open"] };
  new MutationObserver(showAll).observe(panel.node, changes);
  queue(load);
}

function cardsIn(panel) {
  return [...panel.node.querySelectorAll(LABEL)].flatMap((label) => {
    const cell = panel.content.widgets.find((each) => each.node.contains(label));
    const question = cell?.model.sharedModel.source.match(/^\s*%%predict\s+([^\s#]+)/)?.[1];
    const options = [...label.parentElement.querySelectorAll(":scope > details")];
    return question ? [{ label, question, options }] : [];
  });
}

/** The first choice that is still an option. `chosen_option` in Python has the same rule. */
function chosenOption({ question, options }, choices) {
  return choices
    .filter((choice) => choice.question === question)
    .map((choice) => options.find((option) => textOf(option) === choice.option))
    .find(Boolean);
}

/** A translated option hides the text that it has in the lesson's file. */
function textOf(option) {
  const text = option.querySelector(".ww-quiz-text") ?? option.querySelector("summary");
  return text.textContent.trim();
}

function show({ label, options }, chosen) {
  for (const option of options) option.toggleAttribute("open", option === chosen);
  if (!chosen) return;
  const outcome = tr(chosen.matches(".ww-quiz-right") ? WAS_RIGHT : WAS_WRONG);
  if (label.textContent === outcome) return;
  label.textContent = outcome;
  label.parentElement.classList.add("ww-quiz-committed");
  for (const option of options) option.querySelector("summary").ariaDisabled = "true";
}
