import { button, h } from "./dom.js";
import { tr, trPlural } from "./translation.js";

/**
 * Show the start of a long text, or its `preview`, with a button that shows all of it.
 * The text is a string, or the indexes of its pieces in `items`, as texts.py stores it.
 */
export function expandable(text, items, { preview, most = 160 } = {}) {
  const pieces = Array.isArray(text) ? text.map((at) => items[at]) : [text];
  const head = pieces.slice(0, 4).join("");
  const start = [...head].slice(0, most).join("").split("\n").slice(0, 6).join("\n");
  if (start === head) return h("span.text", head);
  const short = preview ?? `${start}…`;
  const shown = h("span.text", short);
  const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
  const all =
    length > 2000
      ? trPlural("Show all ({count} character)", "Show all ({count} characters)", length)
      : tr("Show all");
  let isOpen = false;
  const toggle = button(all, () => {
    isOpen = !isOpen;
    const isLong = isOpen && length > 2000;
    shown.classList.toggle("ww-long-text", isLong);
    if (isLong) shown.replaceChildren(...blocksOf(pieces).map((block) => h("span", block)));
    else shown.textContent = isOpen ? pieces.join("") : short;
    toggle.textContent = isOpen ? tr("Show less") : all;
  });
  toggle.classList.add("ww-more");
  return h("span", shown, " ", toggle);
}

/** A browser needs many seconds to lay out megabytes. It skips the blocks that are out of view. */
function blocksOf(pieces) {
  const count = Math.ceil(pieces.length / 10);
  return Array.from({ length: count }, (_, at) => pieces.slice(10 * at, 10 * at + 10).join(""));
}
