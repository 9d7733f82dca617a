import { button, h, setChildren } from "./dom.js";

/** Create the slider that moves through the steps. `onMove` gets the index of a step. */
export function createScrubber(onMove) {
  const slider = h("input", { type: "range", min: 0, "aria-label": "Step" });
  slider.addEventListener("input", () => onMove(slider.valueAsNumber));
  const moveButton = (text, label, by) => {
    const move = () => onMove(Math.min(Math.max(slider.valueAsNumber + by, 0), Number(slider.max)));
    return button(text, move, { "aria-label": label, title: label });
  };
  const [back, forward] = [moveButton("‹", "Step back", -1), moveButton("›", "Step forward", 1)];
  const caption = h("span.step-caption");
  const element = h("div.scrubber", back, slider, forward, caption);

  function show(steps, position) {
    element.hidden = !steps;
    if (!steps) return;
    const { label, title } = steps[position];
    slider.max = steps.length - 1;
    slider.value = position;
    slider.setAttribute("aria-valuetext", `Step ${label}: ${title}`);
    back.setAttribute("aria-disabled", position === 0);
    forward.setAttribute("aria-disabled", position === steps.length - 1);
    setChildren(caption, h("b", `Step ${label} of ${steps.at(-1).label}`), ` ${title}`);
  }

  return { element, show };
}
