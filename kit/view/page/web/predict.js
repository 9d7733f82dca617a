import { button, h, setChildren } from "./dom.js";
import { firstDifference } from "./paths.js";
import { tr } from "./translation.js";

/** Create the part in which the learner predicts the path. It calls `onChange` on each change. */
export function createPredict(onChange) {
  const message = h("div.guess", { role: "status" });
  const undo = button(tr("Undo"), () => change(() => guess.pop()));
  const reveal = button(tr("Show the path"), () => change(() => (isHiding = false)));
  const again = button(tr("Predict again"), () => change(start));
  reveal.classList.add("ww-primary");
  const element = h("div.predict.form", message, undo, reveal, again);
  let answer = null;
  let guess = [];
  let isHiding = false;

  function change(action) {
    const wasHiding = isHiding;
    action();
    onChange();
    if (isHiding !== wasHiding) (isHiding ? reveal : again).focus();
  }

  function start() {
    [guess, isHiding] = [[], Boolean(answer)];
  }

  /** Take the data of a run. The same run gets new data when a fork adds an edge to the picture. */
  function take(data, isNewRun) {
    answer = data;
    if (isNewRun) start();
  }

  function show() {
    element.hidden = !answer;
    undo.hidden = reveal.hidden = !isHiding;
    again.hidden = isHiding;
    if (!answer) return;
    const picks = guess.map((id) => answer.addresses[id]);
    const fault = isHiding ? null : firstDifference(picks, answer.path);
    const verdict = isHiding || !guess.length ? "open" : fault ? "wrong" : "right";
    element.dataset.verdict = verdict;
    const path = h("span.path", picks.map((pick) => pick.join("/")).join(" → "));
    const title = (text) => h("b", text, " ");
    const lines = {
      open: isHiding
        ? [title(tr("Which way will it go?")), guess.length ? path : tr("Pick the nodes in order.")]
        : [tr("You made no prediction.")],
      right: [title(tr("✓ As you predicted:")), path],
      wrong: [title(tr("✕ You predicted")), path, h("div.detail", fault)],
    };
    setChildren(message, lines[verdict]);
  }

  return {
    element,
    take,
    show,
    add: (id) => change(() => guess.push(id)),
    get guess() {
      return guess;
    },
    get hiddenArrows() {
      return isHiding ? answer.undeclared : [];
    },
    get isHiding() {
      return isHiding;
    },
  };
}
