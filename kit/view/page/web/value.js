import { describeMessage, findUnpaired } from "./chat.js";
import { button, h } from "./dom.js";
import { keepingFocus } from "./presses.js";
import { expandable } from "./text.js";
import { tr, trPlural } from "./translation.js";

const FEW_ROWS = 8; // A value with at most this many rows shows them all.

/**
 * Show a value as value_table.py describes it. `items` holds the texts and messages.
 * The rows that changed and the last ones are shown. A button stands for each run of the others.
 *
 * `pairs` marks the calls of a conversation that have no result. It says whether the conversation
 * is "open", is "over" or was "sent" to a model.
 */
export function describeValue(value, items, { isChanged = false, isBrief = false, pairs } = {}) {
  const { kind, rows, was, removed } = value;
  const changed = isChanged ? value.new : [];
  const entries = rows.map(([, item]) => items[item]);
  const marks = pairs && kind === "chat" ? findUnpaired(entries, pairs === "open") : new Map();
  const open = rowsToOpen(kind, entries, changed, isBrief);
  for (const at of marks.keys()) open.add(at);
  if (pairs === "sent") open.add(0); // It is usually the system prompt.

  function row(at) {
    const [[label, , preview], entry, isNew] = [rows[at], entries[at], changed.includes(at)];
    if (entry === undefined) return h("div.aside", label);
    if (entry.role) {
      return describeMessage(entry, items, { isNew, marks: marks.get(at), withIds: pairs === "sent" });
    }
    const text = expandable(entry, items, { preview });
    return h("div.row", label && h("span.row-label", `${label} `), isNew ? h("ins", text) : text);
  }

  function fold(places) {
    const count = places.filter((at) => entries[at] !== undefined).length;
    if (count === 0) return places.map(row);
    const label =
      kind === "chat"
        ? trPlural("Show {count} more message", "Show {count} more messages", count)
        : trPlural("Show {count} more item", "Show {count} more items", count);
    const unfold = () => keepingFocus(document.body, () => more.replaceWith(...places.map(row)));
    const more = button(label, unfold);
    more.classList.add("ww-more");
    return more;
  }

  const groups = [];
  for (const at of rows.keys()) {
    if (!open.has(at) && Array.isArray(groups.at(-1))) groups.at(-1).push(at);
    else groups.push(open.has(at) ? row(at) : [at]);
  }
  return h(
    `div.value.${kind}`,
    groups.map((group) => (Array.isArray(group) ? fold(group) : group)),
    isChanged && was && h("div.aside", tr("was {value}", { value: was })),
    isChanged && removed && h("div.aside", removed),
  );
}

/** Show some keys of a state: a short value as a chip, and any other under its key. */
export function describeKeys(values, items) {
  const describeKey = ([key, value]) => {
    const text = value.kind === "single" && items[value.rows[0][1]];
    return typeof text === "string" && text.length <= 80
      ? [h("code.chip", `${key} = ${text}`), " "]
      : h("div.read", h("code", key), describeValue(value, items, { isBrief: true }));
  };
  return h("span", values.map(describeKey));
}

/** Choose the rows that are shown at first. A brief value shows what a router usually reads. */
function rowsToOpen(kind, entries, changed, isBrief) {
  const all = [...entries.keys()];
  if (isBrief && kind === "chat") {
    const last = entries.findLastIndex((entry) => entry?.role !== "tool");
    return new Set(all.slice(Math.max(last, 0)).slice(-FEW_ROWS));
  }
  if (all.length <= FEW_ROWS) return new Set(all);
  const last = all.slice(kind === "chat" ? -6 : -2);
  return new Set([...changed.slice(0, 2), ...changed.slice(-FEW_ROWS), ...last]);
}
