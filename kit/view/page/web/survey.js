/** Show a survey's report. A click on a thread's id calls `onOpen` with its number and a turn. */
export function showReport(html, el, onOpen) {
  el.innerHTML = html; // It comes from markup.py, which escapes every text.
  el.addEventListener("click", (event) => {
    const { thread, turn } = event.target.closest("button[data-thread]")?.dataset ?? {};
    if (thread) onOpen(Number(thread), turn ? Number(turn) : null);
  });
}

/** In a notebook, the kernel reads the thread and shows it under the report. */
export default {
  render({ model, el }) {
    showReport(model.get("html"), el, (thread, turn) => model.send({ thread, turn }));
    model.on("msg:custom", () => {
      const below = () => el.nextElementSibling?.scrollIntoView({ behavior: "smooth" });
      setTimeout(below, 400); // The explorer needs a moment to be drawn.
    });
  },
};
