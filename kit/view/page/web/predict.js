import { button, h, setChildren } from "./dom.js";

/** Create the part in which the learner predicts the path. It calls `onChange` on each change. */
export function createPredict(onChange) {
  const message = h("div.guess", { role: "status" });
  const undo = button("Undo", () => change(() => guess.pop()));
  const reveal = button("Show the path", () => change(() => (isHiding = false)));
  const again = button("Predict again", () => change(() => start(answer)));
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

  function start(data) {
    [answer, guess, isHiding] = [data, [], Boolean(data)];
  }

  function show() {
    element.hidden = !answer;
    undo.hidden = reveal.hidden = !isHiding;
    again.hidden = isHiding;
    if (!answer) return;
    const names = guess.map((id) => answer.names[id]);
    const fault = isHiding ? null : firstDifference(names, answer.steps);
    const verdict = isHiding || !guess.length ? "open" : fault ? "wrong" : "right";
    element.dataset.verdict = verdict;
    const path = h("span.path", names.join(" → "));
    const lines = {
      open: isHiding
        ? [h("b", "Which way will it go? "), guess.length ? path : "Pick the nodes in order."]
        : ["You made no prediction."],
      right: [h("b", "✓ As you predicted: "), path],
      wrong: [h("b", "✕ You predicted "), path, h("div.detail", fault)],
    };
    setChildren(message, lines[verdict]);
  }

  return {
    element,
    start,
    show,
    add: (id) => change(() => guess.push(id)),
    get guess() {
      return guess;
    },
    get isHiding() {
      return isHiding;
    },
  };
}

/** Say where a guess first differs from the path. The nodes of a step may come in any order. */
function firstDifference(guess, steps) {
  const rest = [...guess];
  for (const [at, nodes] of steps.entries()) {
    const said = rest.splice(0, nodes.length);
    if (nodes.every((node) => said.includes(node))) continue;
    const yours = said.length ? `you picked ${said.join(" + ")}` : "your path had ended";
    return `Step ${at + 1} ran ${nodes.join(" + ")}, where ${yours}.`;
  }
  return rest.length ? `The run stopped after step ${steps.length}, before ${rest[0]}.` : null;
}
