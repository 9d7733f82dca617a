import { button, h } from "./dom.js";

export const FEW_DECISIONS = 2; // With at most this many decisions, every card is open.
const VERDICTS = { true: "✓ held", false: "✕ did not hold", null: "– not asked" };

/** Show the decisions up to a step, and the nodes that did not run. `asked` is one of those. */
export function describeWhy({ made, more, absent }, { position, asked, pointer, onAsk }) {
  const shown = made.filter((decision) => decision.position <= position);
  const latest = shown.at(-1)?.position;
  const answer = absent.find(({ node }) => node === asked);
  const question = ({ node }) =>
    button(node, () => onAsk(node), { "aria-pressed": `${node === asked}`, ...pointer(node) });
  return [
    !shown.length &&
      h("p.aside", made.length ? "Nothing is decided yet." : "This run made no decision."),
    h(
      "div.decisions",
      shown.map((each) =>
        decisionCard(each, shown.length <= FEW_DECISIONS || each.position === latest, pointer),
      ),
    ),
    more && h("p.aside", `Only the first ${made.length} decisions are listed.`),
    absent.length > 0 && h("div.form.why-not", h("span", "Why not"), absent.map(question)),
    answer && h("p.absence", { role: "status" }, answer.sentence),
  ];
}

/** Build the card of one decision: its reason, its code and the values that it read. */
function decisionCard(decision, isOpen, pointer) {
  const { label, node, by, sentence, reads, source, line, conditions, notTaken } = decision;
  const sourceLine = (text, at) => h(at === line ? "mark.returned" : "span", `${text}\n`);
  const condition = ([text, held]) =>
    h("li", { "data-held": `${held}` }, h("span.verdict", VERDICTS[held]), " ", text);
  const fact = (title, ...content) =>
    h("div.decision-fact", h("span.aside", title), " ", ...content);
  return h(
    "details.decision",
    { open: isOpen, "data-for": node },
    h(
      "summary",
      pointer(node),
      h("span.step-number", { title: `Step ${label}` }, label),
      h("span", sentence),
    ),
    source.length > 0 &&
      h("pre.source", { "aria-label": `The code of ${by}` }, source.map(sourceLine)),
    conditions.length > 0 && h("ul.conditions", conditions.map(condition)),
    reads.length > 0 &&
      fact(
        "Read",
        reads.map(([key, value]) => [h("code.chip", `${key} = ${value}`), " "]),
      ),
    notTaken.length > 0 &&
      fact(
        "Not taken",
        notTaken.map((name) => [h("code.chip.not-taken", name), " "]),
      ),
  );
}
