import { button, h } from "./dom.js";

/** Show a card for each finding, and then for each notice. Pointing at a card lights its node. */
export function describeFindings(findings, { steps = [], pointer, onGoTo }) {
  function card({ code, level, id, node, step, message }) {
    const position = steps.findIndex(({ label }) => label === step);
    const link = position >= 0 && button(`Go to step ${step}`, () => onGoTo(position));
    if (link) link.classList.add("ww-more");
    return h(
      `div.finding-card.level-${level}`,
      { "data-code": code, ...pointer(id) },
      h("code.code", code),
      h("span.where", ` at ${node} `),
      link,
      level === "notice" && h("span.level", { title: "A correct app can have this too." }, "notice"),
      h("p", message),
    );
  }
  const isClear = findings.every(({ level }) => level === "notice");
  return h("div.findings", isClear && h("p.all-clear", "✓ No findings."), findings.map(card));
}
