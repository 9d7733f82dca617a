import { showExplorer } from "./widget.js";

const { pages, items, ...saved } = JSON.parse(document.getElementById("ww-data").textContent);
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

// This takes the place of the kernel. Choosing a turn is the only request that a saved page makes.
const kernelless = {
  get: (trait) => traits[trait],
  on: (event, listener) => (listeners[event] = listener),
  send: (request) => choose(request.turn),
};

const isDark = matchMedia("(prefers-color-scheme: dark)").matches;
document.body.dataset.jpThemeLight = !isDark;
choose(saved.chosen);
showExplorer(kernelless, document.getElementById("ww-run"));
