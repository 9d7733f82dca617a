/** JupyterLab would take Enter, the arrows and the letters as shortcuts, even from the controls. */
export function stopLabShortcuts(el) {
  const keep = (event) => {
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.shiftKey);
    const isOurs = el.closest(".ww-explorer")?.contains(event.target);
    if (isOurs && isPlain && event.key !== "Escape") event.stopPropagation();
  };
  document.body.addEventListener("keydown", keep);
  return () => document.body.removeEventListener("keydown", keep);
}
