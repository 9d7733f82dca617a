const RUNS_NODES = ".widget-button, .ww-result .ww-button, .ww-button[type=submit]";

/**
 * Let a double click or a held key press a button only once. The second press could answer the
 * next pause, or pay for a second run. Return a function that undoes this.
 */
export function ignoreRepeatedPresses(el) {
  const ignore = (event) => {
    const isRepeat = event.detail > 1 || (event.repeat && event.key === "Enter");
    const isOurs = el.closest(".ww-explorer")?.contains(event.target);
    if (isRepeat && isOurs && event.target.closest(RUNS_NODES)) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  const types = ["click", "keydown"];
  for (const type of types) document.addEventListener(type, ignore, true);
  return () => types.forEach((type) => document.removeEventListener(type, ignore, true));
}

/**
 * Stop JupyterLab from using keys pressed in an explorer as shortcuts.
 * Return a function that undoes this.
 */
export function stopLabShortcuts(el) {
  const keep = (event) => {
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.shiftKey);
    const isOurs = el.closest(".ww-explorer")?.contains(event.target);
    if (isOurs && isPlain && event.key !== "Escape") event.stopPropagation();
  };
  document.body.addEventListener("keydown", keep);
  return () => document.body.removeEventListener("keydown", keep);
}

/** Call `change`. If that hides or removes the control in focus, the part around it gets it. */
export function keepingFocus(el, change) {
  const around = [];
  for (let each = document.activeElement; el.contains(each); each = each.parentElement) {
    around.push(each);
  }
  change();
  const isShown = (each) => each.isConnected && each.getClientRects().length > 0;
  if (!around.length || isShown(around[0])) return;
  around.find((each) => each.matches("[tabindex]") && isShown(each))?.focus({ preventScroll: true });
}
