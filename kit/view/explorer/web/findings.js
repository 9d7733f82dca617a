import { displayName, h } from "./dom.js";

/** Show a card for each finding. Pointing at a card highlights its node. */
export function describeFindings(findings, pointer) {
  const card = ({ code, node, message }) =>
    h(
      "div.finding-card",
      { "data-code": code, ...pointer(node) },
      h("code.code", code),
      h("span.where", ` at ${displayName(node)}`),
      h("p", message),
    );
  return h(
    "div.findings",
    findings.length ? findings.map(card) : h("p.all-clear", "✓ No findings."),
  );
}
