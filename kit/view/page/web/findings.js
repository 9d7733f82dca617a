import { h } from "./dom.js";

/** Show a card for each finding. Pointing at a card highlights its node. */
export function describeFindings(findings, pointer) {
  const card = ({ code, id, node, message }) =>
    h(
      "div.finding-card",
      { "data-code": code, ...pointer(id) },
      h("code.code", code),
      h("span.where", ` at ${node}`),
      h("p", message),
    );
  return h(
    "div.findings",
    findings.length ? findings.map(card) : h("p.all-clear", "✓ No findings."),
  );
}
