import { button, form, h, panel, submit } from "./dom.js";
import { joinItems, tr, trAs } from "./translation.js";

/** Create the list of a conversation's turns. It is hidden while there is only one. */
export function createTurns(onChoose) {
  const { element, show } = panel("turns", tr("Turns"));

  function showTurns(turns) {
    const flagged = turns.filter((turn) => turn.outcome !== "finished" || turn.findings.length);
    const row = ({ asked, path, outcome, findings }, at) =>
      h(
        "button.turn",
        { type: "button", onclick: () => onChoose(at), "data-outcome": outcome },
        h("span.step-number", `${at + 1}`),
        h("span.asked", { title: asked }, asked),
        h("span.turn-path.aside", { title: path }, path),
        outcome !== "finished" && h("span.flag", outcome),
        findings.map((code) => h("span.flag.flag-finding", `! ${code}`)),
      );
    const numbers = flagged.map((turn) => turns.indexOf(turn) + 1);
    const listed = joinItems(numbers.map((number) => tr("turn {number}", { number })));
    show(
      turns.length > 0 && h("div.turns", turns.map(row)),
      turns.length > 5 &&
        listed &&
        h("p.aside", tr("These did not finish or have findings: {turns}.", { turns: listed })),
    );
  }

  function showChosen(chosen) {
    const list = element.querySelector(".ww-turns");
    for (const [at, row] of [...(list?.children ?? [])].entries()) {
      row.setAttribute("aria-current", at === chosen);
    }
    // The list has no size until it is in the page.
    requestAnimationFrame(() => {
      const top = list?.children[chosen]?.offsetTop;
      if (top < list?.scrollTop || top > list?.scrollTop + list?.clientHeight - 30) {
        list.scrollTop = top - list.clientHeight / 2;
      }
    });
  }

  return { element, showTurns, showChosen };
}

/** Create the box for the next message of a conversation. */
export function createMessageBox(send, canRestart) {
  const placeholder = tr("Type the next message");
  const text = h("input", { "aria-label": tr("Message"), placeholder });
  let sent = "";
  const say = (more) => {
    if (!text.value.trim()) return;
    [sent, text.value] = [text.value, ""];
    send({ do: "say", text: sent, ...more });
  };
  const restart = canRestart && button(tr("New conversation"), () => send({ do: "restart" }));
  const anyway = button(tr("Drop the pause and send"), () => say({ drop_question: true }), {
    hidden: true,
  });
  const element = form(say, text, submit(trAs("button", "Send")), anyway, restart);
  element.classList.add("ww-message-box");

  /** Put back a message that was refused, so that it need not be typed again. */
  function settle({ wasRefused = false, isPaused = false } = {}) {
    if (wasRefused && !text.value) text.value = sent;
    anyway.hidden = !(wasRefused && isPaused && text.value);
    sent = "";
  }

  return { element, settle };
}
