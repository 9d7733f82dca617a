import { button, h } from "./dom.js";
import { tr } from "./translation.js";

/** Show a card for each finding, and then for each notice. Pointing at a card lights its node. */
export function describeFindings(findings, { steps = [], pointer, onGoTo }) {
  function card({ code, level, id, node, step, message }) {
    const position = steps.findIndex(({ label }) => label === step);
    const link = position >= 0 && button(tr("Go to step {step}", { step }), () => onGoTo(position));
    if (link) link.classList.add("ww-more");
    return h(
      `div.finding-card.level-${level}`,
      { "data-code": code, ...pointer(id) },
      h("code.code", code),
      h("span.where", " ", tr("at {node}", { node }), " "),
      link,
      level === "notice" &&
        h("span.level", { title: tr("A correct app can have this too.") }, tr("notice")),
      h("p", message),
    );
  }
  const isClear = findings.every(({ level }) => level === "notice");
  return h("div.findings", isClear && h("p.all-clear", tr("✓ No findings.")), findings.map(card));
}
