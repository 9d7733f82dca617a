import { button, fill, h } from "./dom.js";

/** Step back and forth through a run. `onMove` gets a place in `steps`. */
export function createScrubber(onMove) {
  const slider = h("input", { type: "range", min: 0, "aria-label": "Step" });
  slider.addEventListener("input", () => onMove(slider.valueAsNumber));
  const mover = (text, label, by) => {
    const move = () => onMove(Math.min(Math.max(slider.valueAsNumber + by, 0), Number(slider.max)));
    return button(text, move, { "aria-label": label, title: label });
  };
  const [back, forth] = [mover("‹", "Step back", -1), mover("›", "Step forward", 1)];
  const caption = h("span.step-caption");
  const element = h("div.scrubber", back, slider, forth, caption);

  function show(steps, place) {
    element.hidden = !steps;
    if (!steps) return;
    const { label, title } = steps[place];
    slider.max = steps.length - 1;
    slider.value = place;
    slider.setAttribute("aria-valuetext", `Step ${label}: ${title}`);
    back.setAttribute("aria-disabled", place === 0);
    forth.setAttribute("aria-disabled", place === steps.length - 1);
    fill(caption, h("b", `Step ${label} of ${steps.at(-1).label}`), ` ${title}`);
  }

  return { element, show };
}
