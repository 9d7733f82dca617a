import { fill, h, panel } from "./dom.js";
import { describeEdges } from "./edges.js";
import { describeFindings } from "./findings.js";
import { createForkForm, createForkPane } from "./fork.js";
import { keepPlainKeys } from "./keys.js";
import { createMap } from "./map.js";
import { createPicture } from "./picture.js";
import { createPredict } from "./predict.js";
import { describeProgress } from "./progress.js";
import { createResult } from "./result.js";
import { createScrubber } from "./scrubber.js";
import { describeState } from "./state.js";
import { describeTimeline } from "./timeline.js";
import { describeWhy, FEW_DECISIONS } from "./why.js";

/** Put the parts together. Scrubbing, asking why and predicting all happen without the kernel. */
function render({ model, el }) {
  const has = (part) => model.get("show").includes(part);
  const send = (request) => model.send(request);
  let place = Infinity; // The step on show. Past the last one stands for the whole run.
  let question = null; // Which run the learner is predicting.
  let asked = null; // A node that did not run, and that the learner has asked about.

  const picture = createPicture(["steps", "why", "predict"].some(has) && pick);
  const result = createResult(has("resume") && ((text) => send({ do: "resume", text })));
  const scrubber = createScrubber(goTo);
  const predict = createPredict(showScene);
  const forkPane = has("fork") && createForkPane(send, has("resume"));
  const forkForm = has("fork") && createForkForm(send);
  const map = has("map") && createMap(model.get("axes"), send);
  const panels = {
    findings: panel("findings", "Findings"),
    why: panel("why", "Why"),
    steps: panel("steps", "State"),
    timeline: panel("timeline", "Timeline"),
    edges: panel("edges", "Edges found"),
  };
  const [note, progress] = [h("p.note"), h("div.progress")];
  const title = h("div.pane-title", h("b", "The first run"));
  const pane = h(
    "div.pane",
    note,
    title,
    picture.element,
    scrubber.element,
    predict.element,
    result.element,
  );
  const side = h(
    "div.panels",
    Object.values(panels).map((each) => each.element),
  );
  const tools = h("div.tools", forkForm.element, map.element);
  el.classList.add("ww-stage");
  fill(el, progress, h("div.body", pane, forkPane.element, side), tools);

  function goTo(to) {
    place = to;
    showScene();
  }

  function ask(node) {
    asked = node;
    showScene();
  }

  /** A node was clicked: add it to the guess, go to its next step, or ask why it did not run. */
  function pick(node) {
    const { steps = [], why } = model.get("scene");
    if (predict.isHiding) return predict.add(node.split("/")[0]);
    const visits = [...steps.keys()].filter((at) => steps[at].nodes.includes(node));
    if (visits.length) place = visits.find((at) => at > place) ?? visits[0];
    ask(why?.absent.some((each) => each.node === node) ? node : null);
  }

  function showScene() {
    const scene = predict.isHiding ? { frames: [] } : model.get("scene");
    const { steps, frames, why, findings, timeline, edges } = scene;
    const at = steps && Math.min(place, steps.length - 1);
    const { pointer } = picture;
    const current = steps && place < Infinity ? steps[at].nodes : [];
    picture.light(
      steps ? frames.slice(0, at + 1) : frames,
      predict.isHiding ? predict.guess : current,
    );
    scrubber.show(steps, at);
    predict.show();
    result.element.hidden = !scene.result;
    if (scene.result) result.show(scene.result);

    const onAsk = (node) => {
      ask(node);
      el.querySelector(".ww-why-not [aria-pressed=true]").focus(); // The button was made anew.
    };
    panels.why.show(why && describeWhy(why, { place, asked, pointer, onAsk }));
    panels.steps.show(steps && describeState(steps, at));
    panels.findings.show(findings && describeFindings(findings, pointer));
    panels.timeline.show(timeline && describeTimeline(timeline, pointer));
    panels.edges.show(edges && describeEdges(edges, pointer));
    side.hidden = Object.values(panels).every((each) => each.element.hidden);
    if (forkForm) forkForm.showChoices(scene.fork);
    if (why?.made.length > FEW_DECISIONS) el.querySelector(".ww-decisions").scrollTo(0, 1e6);
  }

  function showRun() {
    place = Infinity;
    if (question !== model.get("question")) predict.start(model.get("scene").predict);
    question = model.get("question");
    picture.draw(model.get("picture"));
    showScene();
    showNotes();
  }

  function showNotes() {
    const stale = model.get("stale") && "The inputs have changed. Press Run.";
    fill(note, model.get("trouble") || stale || model.get("scene").note);
    el.classList.toggle("ww-stale", model.get("stale"));
  }

  const views = {
    scene: showRun,
    picture: showRun,
    question: showRun,
    stale: showNotes,
    trouble: showNotes,
    forked: () => forkPane && forkPane.show(model.get("picture"), model.get("forked")),
    progress: () => fill(progress, describeProgress(model.get("progress"))),
    map: () => map && (map.showMap(model.get("map")), map.showCell(model.get("cell"))),
    cell: () => map && map.showCell(model.get("cell")),
  };
  for (const [trait, view] of Object.entries(views)) model.on(`change:${trait}`, view);
  for (const view of new Set(Object.values(views))) view();
  return keepPlainKeys(el);
}

export default { render };
