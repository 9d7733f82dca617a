import { displayName, h } from "./dom.js";

/** A card for each finding. Its code also stands beside its node in the picture. */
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
