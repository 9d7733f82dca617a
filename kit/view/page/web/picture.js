import { button, h } from "./dom.js";
import { tr } from "./translation.js";

// A picture is enlarged a little where there is room, and a tall one shrinks before it scrolls.
const [IDEAL_HEIGHT, SMALLEST, LARGEST] = [760, 0.8, 1.15];

/**
 * Create the picture. The SVG is drawn once, and a run only changes its classes and badges.
 * Its nodes and edges are known by their `data-id`, since two nodes can have the same address text.
 */
export function createPicture(onPick) {
  const element = h("div.canvas");
  const toggleZoom = () => enlarge(!element.matches(".ww-enlarged"));
  const zoom = button(tr("Enlarge"), toggleZoom, { hidden: true });
  zoom.classList.add("ww-zoom");
  let least = 0; // At a smaller width, the names are hard to read.
  let source = null;
  let parts = [];

  function draw(svg) {
    if (svg === source) return;
    // This markup, and that of the badges, comes from markup.py, which escapes every text.
    element.innerHTML = source = svg;
    parts = [...element.querySelectorAll("[data-id]")].map((part) => ({
      part,
      classes: part.getAttribute("class"),
    }));
    const root = element.firstElementChild;
    root?.setAttribute("role", "group");
    root?.setAttribute("aria-label", tr("The graph"));
    const [width, height] = ["width", "height"].map((side) =>
      Number(root?.getAttribute(side) ?? 0),
    );
    const scale = Math.min(Math.max(IDEAL_HEIGHT / height, SMALLEST), LARGEST);
    element.parentElement.style.setProperty("--ww-ideal", `${width * scale}px`);
    least = width * SMALLEST * 0.8;
    element.parentElement.style.setProperty("--ww-least", `${least}px`);
    requestAnimationFrame(offerZoom);
    element.parentElement.classList.toggle("ww-tall", height * scale > IDEAL_HEIGHT * 0.7);
    if (!onPick) return;
    for (const node of element.querySelectorAll(".ww-node:not(.ww-terminal)")) {
      node.setAttribute("tabindex", 0);
      node.setAttribute("role", "button");
      node.setAttribute("aria-label", node.dataset.node);
    }
  }

  /** A picture always opens whole. If that makes it small, it can be enlarged and scrolled. */
  function offerZoom() {
    zoom.hidden = !(element.clientWidth > 0 && element.clientWidth < least);
    if (zoom.hidden) enlarge(false);
  }
  new ResizeObserver(offerZoom).observe(element);

  function enlarge(isOn) {
    zoom.textContent = isOn ? tr("Show whole") : tr("Enlarge");
    element.classList.toggle("ww-enlarged", isOn);
    if (isOn) element.scrollLeft = (element.scrollWidth - element.clientWidth) / 2;
  }

  /** Show the highlights of these frames, each on top of the last, and ring the `current` nodes. */
  function light(frames, { current = [], hidden = [] } = {}) {
    const highlights = Object.assign({}, ...frames);
    for (const { part, classes } of parts) {
      const ring = current.includes(part.dataset.id) && "ww-current";
      const added = hidden.includes(part.dataset.id) ? "ww-secret" : highlights[part.dataset.id]?.[0];
      const wanted = [classes, added, ring].filter(Boolean).join(" ");
      if (part.getAttribute("class") !== wanted) part.setAttribute("class", wanted);
    }
    element.firstElementChild?.classList.toggle("ww-ran", frames.length > 0);
    const badges = element.querySelector(".ww-badges");
    if (badges)
      badges.innerHTML = Object.values(highlights)
        .map((highlight) => highlight[1])
        .join("");
    if (current.length) bringIntoView(element.querySelector(".ww-current"));
  }

  /** Scroll the picture, and not the notebook around it. */
  function bringIntoView(node) {
    if (!node) return;
    const [inner, outer] = [node.getBoundingClientRect(), element.getBoundingClientRect()];
    if (inner.top < outer.top || inner.bottom > outer.bottom) {
      element.scrollTop += inner.top - outer.top - outer.height / 2;
    }
  }

  /** Return event handlers that highlight a node or an edge while an element has hover or focus. */
  function pointer(id) {
    const point = (isOn) => () => {
      for (const { part } of parts) {
        if (part.dataset.id === id) part.classList.toggle("ww-pointed", isOn);
      }
    };
    const [on, off] = [point(true), point(false)];
    return { onmouseenter: on, onmouseleave: off, onfocus: on, onblur: off };
  }

  function pick(event) {
    const node = event.target.closest("[role=button]");
    if (!node || (event.type === "keydown" && !["Enter", " "].includes(event.key))) return;
    event.preventDefault();
    onPick(node.dataset.id);
  }
  element.addEventListener("click", pick);
  element.addEventListener("keydown", pick);

  return { element, zoom, draw, light, pointer };
}
