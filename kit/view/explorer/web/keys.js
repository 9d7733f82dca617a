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
