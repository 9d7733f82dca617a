import { button, h } from "./dom.js";
import { expandable } from "./expandable.js";
import { describeMessage } from "./message.js";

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
    const unfold = () => more.replaceWith(...places.map(row));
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
