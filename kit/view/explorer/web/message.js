import { h } from "./dom.js";
import { expandable } from "./expandable.js";

/** Show one chat message: who sent it, its text, and the tools that it calls. */
export function describeMessage({ role, name, text, calls }, isNew) {
  const call = ([tool, args]) =>
    h("div.tool-call", h("span.aside", "calls "), h("code", h("b", tool), " ", expandable(args)));
  return h(
    isNew ? "div.message.new" : "div.message",
    { "data-role": role },
    h("div.speaker", role === "tool" ? "tool result" : role, name && h("code", ` ${name}`)),
    text && h("div.said", expandable(text, { most: role === "tool" ? 240 : 600 })),
    calls.map(call),
    !text && !calls.length && h("div.aside", "(no text)"),
  );
}
