// The course's plugin for `kit lab` and for a hub. kit/course/choices.py is its server.
import { focusWhenShown } from "./focus.js";
import { keepPredictions } from "./predictions.js";
import { setCatalog } from "./translation.js";

const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);

export function activate(app) {
  setCatalog(config.whichwayCatalog);
  focusWhenShown(app);
  const { baseUrl, token } = app.serviceManager.serverSettings;

  async function request(notebook, options) {
    const headers = { "X-XSRFToken": document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "" };
    if (token) headers.Authorization = `token ${token}`;
    const address = `${baseUrl}whichway/choices?${new URLSearchParams({ notebook })}`;
    const response = await fetch(address, { headers, cache: "no-store", ...options });
    const reply = await response.json();
    if (!response.ok) throw new Error(reply.message);
    return reply;
  }

  keepPredictions(app, {
    read: (notebook) => request(notebook),
    add: (notebook, choice) => request(notebook, { method: "POST", body: JSON.stringify(choice) }),
  });
}
