/**
 * Build an element, as in h("p.note", {title: "…"}, "text"). Each class gets the prefix `ww-`.
 * Text is never read as markup.
 */
export function h(selector, ...rest) {
  const [name, ...classes] = selector.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes.map((each) => `ww-${each}`));
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value !== false && value != null)
      element.setAttribute(key, value === true ? "" : value);
  }
  setChildren(element, ...rest);
  return element;
}

/** Replace an element's children. Lists are flattened, and what is false or empty is left out. */
export function setChildren(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
}

/** Create a titled part of the explorer. `show` fills it, or hides it if given nothing. */
export function panel(name, title) {
  const body = h("div.panel-body");
  const attributes = { "data-part": name, hidden: true, tabindex: -1 };
  const element = h("section.panel", attributes, h("h4", title), body);
  const show = (...children) => {
    setChildren(body, ...children);
    element.hidden = !body.hasChildNodes();
  };
  return { element, show };
}

export function button(text, onclick, attributes = {}) {
  return h("button.button", { type: "button", onclick, ...attributes }, text);
}

/** Create a form that calls `action` on Enter or on its submit button. */
export function form(action, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    action();
  };
  const onkeydown = (event) => {
    // That Enter confirms what an input method offers. Safari tells it only by the code 229.
    if (event.key === "Enter" && (event.isComposing || event.keyCode === 229))
      event.preventDefault();
  };
  return h("form.form", { onsubmit, onkeydown }, ...children);
}

export function submit(text) {
  return h("button.button.primary", { type: "submit" }, text);
}

export function menu(label) {
  return h("select", { "aria-label": label });
}

/** Give a menu these options, keeping its choice if that is still among them. */
export function setOptions(select, options) {
  const chosen = select.value;
  setChildren(
    select,
    options.map((option) => h("option", { value: option }, option)),
  );
  if (options.includes(chosen)) select.value = chosen;
}
