import { button, h } from "./dom.js";

/** Show the start of a long text, or its `preview`, with a button that shows all of it. */
export function expandable(text, { preview, most = 160 } = {}) {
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
