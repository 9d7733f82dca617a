import { button, h } from "./dom.js";
import { keepingFocus } from "./presses.js";

const FEW_ROWS = 8; // A value with at most this many rows shows them all.

/**
 * Show a value as value_table.py describes it. `items` holds the texts and messages.
 * The rows that changed and the last ones are shown. A button stands for each run of the others.
 */
export function describeValue(value, items, { isChanged = false, isBrief = false } = {}) {
  const { kind, rows, was, removed } = value;
  const changed = isChanged ? value.new : [];
  const open = rowsToOpen(value, items, changed, isBrief);
  const row = (at) => describeRow(rows[at], items, changed.includes(at));
  const groups = [];
  for (const at of rows.keys()) {
    if (!open.has(at) && Array.isArray(groups.at(-1))) groups.at(-1).push(at);
    else groups.push(open.has(at) ? row(at) : [at]);
  }
  const fold = (places) => {
    const count = places.filter((at) => rows[at][1] !== null).length;
    if (count === 0) return places.map(row);
    const noun = (kind === "chat" ? "message" : "item") + (count > 1 ? "s" : "");
    const unfold = () => keepingFocus(document.body, () => more.replaceWith(...places.map(row)));
    const more = button(`Show ${count} more ${noun}`, unfold);
    more.classList.add("ww-more");
    return more;
  };
  return h(
    `div.value.${kind}`,
    groups.map((group) => (Array.isArray(group) ? fold(group) : group)),
    isChanged && was && h("div.aside", `was ${was}`),
    isChanged && removed && h("div.aside", removed),
  );
}

/** Choose the rows that are shown at first. A brief value shows what a router usually reads. */
function rowsToOpen({ kind, rows }, items, changed, isBrief) {
  const all = [...rows.keys()];
  if (isBrief && kind === "chat") {
    const last = rows.findLastIndex(([, item]) => items[item]?.role !== "tool");
    return new Set(all.slice(Math.max(last, 0)).slice(-FEW_ROWS));
  }
  if (rows.length <= FEW_ROWS) return new Set(all);
  const last = all.slice(kind === "chat" ? -6 : -2);
  return new Set([...changed.slice(0, 2), ...changed.slice(-FEW_ROWS), ...last]);
}

function describeRow([label, index, changedPart], items, isNew) {
  const item = items[index];
  if (item === undefined) return h("div.aside", label);
  if (item.role) return describeMessage(item, isNew);
  const text = expandable(item, { preview: changedPart });
  return h("div.row", label && h("span.row-label", `${label} `), isNew ? h("ins", text) : text);
}

/** Show one chat message: who sent it, its text, and the tools that it calls. */
function describeMessage({ role, name, text, calls }, isNew) {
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

/** Show the start of a long text, or its `preview`, with a button that shows all of it. */
function expandable(text, { preview, most = 160 } = {}) {
  const start = [...text].slice(0, most).join("").split("\n").slice(0, 6).join("\n");
  if (start === text) return h("span.text", text);
  const short = preview ?? `${start}…`;
  const shown = h("span.text", short);
  let isOpen = false;
  const toggle = button("Show all", () => {
    isOpen = !isOpen;
    shown.textContent = isOpen ? text : short;
    toggle.textContent = isOpen ? "Show less" : "Show all";
  });
  toggle.classList.add("ww-more");
  return h("span", shown, " ", toggle);
}
