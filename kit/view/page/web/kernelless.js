import { setCatalog } from "./translation.js";
import { showExplorer } from "./widget.js";

/** Read what the file holds, and go on in the language in which it was written. */
export function readSavedData() {
  const { catalog, ...data } = JSON.parse(document.getElementById("ww-data").textContent);
  setCatalog(catalog);
  return data;
}

export function followSystemTheme() {
  document.body.dataset.jpThemeLight = !matchMedia("(prefers-color-scheme: dark)").matches;
}

/** Show the turns that a file holds. Return a function that undoes it. */
export function showSavedTurns({ pages, items, ...saved }, el) {
  const idle = { has_message_box: false, stale: false, edited: [], progress: {}, question: 0 };
  const traits = { ...saved, ...idle };
  const listeners = {};

  function choose(turn) {
    const page = pages[turn];
    const changes = {
      chosen: turn,
      picture: items[page.picture],
      page_data: { ...page, items },
      question: traits.question + 1,
    };
    Object.assign(traits, changes);
    for (const trait of Object.keys(changes)) listeners[`change:${trait}`]?.();
  }

  // This takes the place of the kernel. Choosing a turn is the only request that a file makes.
  const kernelless = {
    get: (trait) => traits[trait],
    on: (event, listener) => (listeners[event] = listener),
    send: (request) => choose(request.turn),
  };
  choose(saved.chosen);
  return showExplorer(kernelless, el);
}
