// Give the focus to the tab in front, so that Shift+Enter and the Run menu work without a click.
//
// JupyterLab hides itself from the moment that its theme has loaded until the next frame. That is
// long on a busy computer, or in a background tab. A hidden notebook cannot take or keep the focus.

export function focusWhenShown({ shell }) {
  new MutationObserver(() => {
    const front = [shell.currentWidget, ...shell.widgets("main")].find((tab) => tab?.isVisible);
    const isLost = front !== shell.currentWidget || document.activeElement === document.body;
    if (isLost) front?.activate();
  }).observe(shell.node, { attributeFilter: ["class"] });
}
