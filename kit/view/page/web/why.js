import { button, h } from "./dom.js";
import { tr, trAs, trLater, trPlural } from "./translation.js";
import { describeKeys, describeValue } from "./value.js";

export const FEW_DECISIONS = 2; // With at most this many decisions, every card is open.
const SHORT_SOURCE = 24; // Lines. Longer code is shown on request.
const SOURCE_IS_GONE = trLater(
  "The code is not shown, because its file was edited after Python loaded it. " +
    "This run used the earlier code. Restart the kernel to use the new code.",
);
const VERDICTS = {
  true: trLater("✓ held"),
  false: trLater("✕ did not hold"),
  null: trLater("– not asked"),
};

/** Show the decisions up to a step, and the nodes that did not run. `asked` is one of those. */
export function describeWhy({ made, more, absent, isKnown }, { position, asked, pointer, onAsk, items }) {
  const shown = made.filter((decision) => decision.position <= position);
  const latest = shown.at(-1)?.position;
  const answer = absent.find(({ id }) => id === asked);
  const question = ({ id, node }) =>
    button(node, () => onAsk(id), { "aria-pressed": `${id === asked}`, ...pointer(id) });
  const isOpen = (decision) => shown.length <= FEW_DECISIONS || decision.position === latest;
  return [
    !shown.length &&
      isKnown &&
      h("p.aside", made.length ? tr("Nothing is decided yet.") : tr("This run made no decision.")),
    h(
      "div.decisions",
      shown.map((each) => decisionCard(each, isOpen(each), pointer, items)),
    ),
    more &&
      h(
        "p.aside",
        trPlural(
          "Only the first decision is listed.",
          "Only the first {count} decisions are listed.",
          made.length,
        ),
      ),
    absent.length > 0 && h("div.form.why-not", h("span", tr("Why not")), absent.map(question)),
    answer && h("p.absence", { role: "status" }, answer.sentence),
  ];
}

/** Build the card of one decision: its reason, its code and the values that it read. */
function decisionCard(decision, isOpen, pointer, items) {
  const { label, id, node, by, sentence, values, source, line, conditions, notTaken } = decision;
  const sourceLine = (text, at) => h(at === line ? "mark.returned" : "span", `${text}\n`);
  const condition = ([text, held]) =>
    h("li", { "data-held": `${held}` }, h("span.verdict", tr(VERDICTS[held])), " ", text);
  const fact = (title, ...content) =>
    h("div.decision-fact", h("span.aside", title), " ", ...content);
  const codeTitle = tr("The code of {name}", { name: by });
  const code = h("pre.source", { "aria-label": codeTitle }, source.map(sourceLine));
  const isLong = source.length > SHORT_SOURCE;
  return h(
    "details.decision",
    { open: isOpen, "data-for": node, "data-failed": "returned" in decision },
    h(
      "summary",
      pointer(id),
      h("span.step-number", { title: tr("Step {step}", { step: label }) }, label),
      h("span", sentence),
    ),
    source.length > 0 && !isLong && code,
    conditions.length > 0 && h("ul.conditions", conditions.map(condition)),
    decision.wasEdited && h("p.aside", tr(SOURCE_IS_GONE)),
    decision.reply && fact(tr("The model's reply"), describeValue(decision.reply, items)),
    decision.returned?.length > 0 &&
      fact(tr("{node} had returned", { node }), describeKeys(decision.returned, items)),
    values.length > 0 && fact(valuesTitle(decision), describeKeys(values, items)),
    isLong && h("details", h("summary.aside", codeTitle), code),
    notTaken.length > 0 &&
      fact(
        tr("Not taken"),
        notTaken.map((name) => [h("code.chip.not-taken", name), " "]),
      ),
  );
}

function valuesTitle({ wereRead, fromCode, wasSent }) {
  if (wasSent) return trAs("what a block sent", "Sent");
  if (!wereRead) return tr("The state after this step");
  return fromCode ? tr("Named in its code") : tr("Read");
}
