import { languageTag, setCatalog } from "./translation.js";
import { showExplorer } from "./widget.js";

/** Show an explorer in a notebook. Its data is in another widget: see RunView in viewer.py. */
async function renderExplorer({ model, el }) {
  const data = await model.widget_manager.get_model(model.get("data_id"));
  setCatalog(model.get("catalog"));
  el.lang = languageTag();
  const view = {}; // What this view's listeners are known by. A widget can have several views.
  const kernel = {
    get: (trait) => data.get(trait),
    on: (event, listener) => data.on(event, listener, view),
    send: (request) => data.send(request),
  };
  const undo = showExplorer(kernel, el);
  return () => {
    data.off(null, null, view);
    undo();
  };
}

export default { render: renderExplorer };
