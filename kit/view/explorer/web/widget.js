import { h, panel, setChildren } from "./dom.js";
import { describeEdges } from "./edges.js";
import { describeFindings } from "./findings.js";
import { createForkForm, createForkPane } from "./fork.js";
import { stopLabShortcuts } from "./keys.js";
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
  let position = Infinity; // The step on show. Past the last one stands for the whole run.
  let question = null; // Which run the learner is predicting.
  let asked = null; // A node that did not run, and that the learner has asked about.

  const picture = createPicture(["steps", "why", "predict"].some(has) && pick);
  const result = createResult(has("resume") && ((text) => send({ do: "resume", text })));
  const scrubber = createScrubber(goTo);
  const predict = createPredict(showStep);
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
  setChildren(el, progress, h("div.body", pane, forkPane.element, side), tools);

  function goTo(to) {
    position = to;
    showStep();
  }

  function ask(node) {
    asked = node;
    showStep();
  }

  /** A node was clicked: add it to the guess, go to its next step, or ask why it did not run. */
  function pick(node) {
    const { steps = [], why } = model.get("page_data");
    if (predict.isHiding) return predict.add(node.split("/")[0]);
    const visits = [...steps.keys()].filter((at) => steps[at].nodes.includes(node));
    if (visits.length) position = visits.find((at) => at > position) ?? visits[0];
    ask(why?.absent.some((each) => each.node === node) ? node : null);
  }

  function showStep() {
    const pageData = predict.isHiding ? { frames: [] } : model.get("page_data");
    const { steps, frames, why, findings, timeline, edges } = pageData;
    const at = steps && Math.min(position, steps.length - 1);
    const { pointer } = picture;
    const current = steps && position < Infinity ? steps[at].nodes : [];
    picture.light(
      steps ? frames.slice(0, at + 1) : frames,
      predict.isHiding ? predict.guess : current,
    );
    scrubber.show(steps, at);
    predict.show();
    result.element.hidden = !pageData.result;
    if (pageData.result) result.show(pageData.result);

    const onAsk = (node) => {
      ask(node);
      el.querySelector(".ww-why-not [aria-pressed=true]").focus(); // The button was made anew.
    };
    panels.why.show(why && describeWhy(why, { position, asked, pointer, onAsk }));
    panels.steps.show(steps && describeState(steps, at));
    panels.findings.show(findings && describeFindings(findings, pointer));
    panels.timeline.show(timeline && describeTimeline(timeline, pointer));
    panels.edges.show(edges && describeEdges(edges, pointer));
    side.hidden = Object.values(panels).every((each) => each.element.hidden);
    if (forkForm) forkForm.showChoices(pageData.fork);
    if (why?.made.length > FEW_DECISIONS) el.querySelector(".ww-decisions").scrollTo(0, 1e6);
  }

  function showRun() {
    position = Infinity;
    if (question !== model.get("question")) predict.start(model.get("page_data").predict);
    question = model.get("question");
    picture.draw(model.get("picture"));
    showStep();
    showNotes();
  }

  function showNotes() {
    const stale = model.get("stale") && "The inputs have changed. Press Run.";
    setChildren(note, model.get("error_text") || stale || model.get("page_data").note);
    el.classList.toggle("ww-stale", model.get("stale"));
  }

  const views = {
    page_data: showRun,
    picture: showRun,
    question: showRun,
    stale: showNotes,
    error_text: showNotes,
    forked: () => forkPane && forkPane.show(model.get("picture"), model.get("forked")),
    progress: () => setChildren(progress, describeProgress(model.get("progress"))),
    map: () => map && (map.showMap(model.get("map")), map.showCell(model.get("cell"))),
    cell: () => map && map.showCell(model.get("cell")),
  };
  for (const [trait, view] of Object.entries(views)) model.on(`change:${trait}`, view);
  for (const view of new Set(Object.values(views))) view();
  return stopLabShortcuts(el);
}

export default { render };
