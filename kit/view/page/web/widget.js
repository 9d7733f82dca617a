import { createCalls } from "./calls.js";
import { createMessageBox, createTurns } from "./conversation.js";
import { h, panel, setChildren } from "./dom.js";
import { describeFindings } from "./findings.js";
import { createForkForm, createForkPane } from "./fork.js";
import { describeOldCode, describeStale, describeThread } from "./notes.js";
import { createPicture } from "./picture.js";
import { createPredict } from "./predict.js";
import { ignoreRepeatedPresses, keepingFocus, stopLabShortcuts } from "./presses.js";
import { createResult, describeProgress } from "./result.js";
import { createMap, describeEdges } from "./routes.js";
import { createScrubber, describeState } from "./steps.js";
import { describeTimeline } from "./timeline.js";
import { tr } from "./translation.js";
import { FEW_DECISIONS, describeWhy } from "./why.js";
/** Put the parts together. Scrubbing, asking why and predicting all happen without the kernel. */
export function showExplorer(model, el) {
  const has = (part) => model.get("show").includes(part);
  const send = (request) => model.send(request);
  const answerPause = (request) => send({ ...request, version: model.get("version") });
  const isPrivate = !model.get("writes_to_thread");
  let position = Infinity; // The step on show. Past the last one stands for the whole run.
  let question = null; // Which run the learner is predicting.
  let asked = null; // A node that did not run, and that the learner has asked about.

  const picture = createPicture(["steps", "why", "predict"].some(has) && pick);
  const result = createResult(has("resume") && answerPause);
  const scrubber = createScrubber(goTo);
  const predict = createPredict(showStep);
  const forkPane = has("fork") && createForkPane(send, has("resume") && answerPause);
  const forkForm = has("fork") && createForkForm(send);
  const map = has("map") && createMap(model.get("axes"), send);
  const turns = createTurns((turn) => send({ do: "choose", turn }));
  const messageBox = model.get("has_message_box") && createMessageBox(send, isPrivate);
  const calls = createCalls(goTo, picture.pointer);
  const panels = {
    steps: panel("steps", tr("State")),
    why: panel("why", tr("Why")),
    findings: panel("findings", tr("Findings")),
    timeline: panel("timeline", tr("Timeline")),
    edges: panel("edges", tr("Edges found")),
  };
  const [note, progress] = [h("div.note"), h("div.progress")];
  const title = h("div.pane-title", h("b", tr("The first run")));
  const pane = h(
    "div.pane",
    note,
    title,
    picture.zoom,
    picture.element,
    scrubber.element,
    predict.element,
    result.element,
  );
  const side = h(
    "div.panels",
    [calls, ...Object.values(panels)].map((each) => each.element),
  );
  const tools = h("div.tools", forkForm.element, map.element);
  el.classList.add("ww-stage");
  el.dataset.ifDisconnected = tr("The kernel was restarted. Run this cell for the live explorer.");
  const body = h("div.body", { tabindex: -1 }, progress, pane, forkPane.element, side);
  const warning = model.get("has_thread") && h("p.note", describeThread(isPrivate));
  setChildren(el, warning, messageBox.element, turns.element, body, tools);

  function goTo(to) {
    position = to;
    keepingFocus(el, showStep);
  }

  function ask(node) {
    asked = node;
    showStep();
  }

  /** A node was clicked: add it to the guess, go to its next step, or ask why it did not run. */
  function pick(node) {
    const { steps = [], why } = model.get("page_data");
    if (predict.isHiding) return predict.add(node);
    const visits = [...steps.keys()].filter((at) => steps[at].nodes.includes(node));
    if (visits.length) position = visits.find((at) => at > position) ?? visits[0];
    ask(why?.absent.find(({ id, inside }) => id === node || inside.includes(node))?.id);
  }

  function showStep() {
    const pageData = predict.isHiding ? { frames: [] } : model.get("page_data");
    const { steps, frames, why, findings, timeline, edges, items, notStored = {} } = pageData;
    const at = steps && Math.min(position, steps.length - 1);
    const { pointer } = picture;
    const current = steps && position < Infinity ? steps[at].nodes : [];
    picture.light(steps ? frames.slice(0, at + 1) : frames, {
      current: predict.isHiding ? predict.guess : current,
      hidden: predict.hiddenArrows,
    });
    el.classList.toggle("ww-predicting", predict.isHiding);
    showFork();
    scrubber.show(steps, at);
    predict.show();
    result.element.hidden = !pageData.result;
    const canAnswer = model.get("chosen") >= model.get("turns").length - 1;
    const canGoBack = isPrivate || pageData.result?.outcome === "failed"; // It may be unanswered.
    if (pageData.result) result.show(pageData, { canAnswer, canGoBack });

    const onAsk = (node) => {
      ask(node);
      el.querySelector(".ww-why-not [aria-pressed=true]").focus(); // The button was made anew.
    };
    const contents = {
      why: why && describeWhy(why, { position, asked, pointer, onAsk, items }),
      steps: steps && describeState(pageData, at),
      findings: findings && describeFindings(findings, { steps, pointer, onGoTo: goTo }),
      timeline: timeline && describeTimeline(timeline, pointer),
      edges: edges && describeEdges(edges, pointer),
    };
    for (const [name, content] of Object.entries(contents)) {
      const lacking = has(name) && notStored[name];
      panels[name].show(content, lacking && h("p.aside.not-stored", lacking));
    }
    calls.showCalls(pageData.calls, items, position);
    side.hidden = Object.values(panels).every((each) => each.element.hidden);
    if (forkForm) forkForm.showChoices(pageData.fork);
    const latest = why?.made.length > FEW_DECISIONS && el.querySelector(".ww-decision[open]");
    if (latest) latest.parentElement.scrollTo(0, latest.offsetTop - 50);
  }

  function showFork() {
    const forked = predict.isHiding ? {} : model.get("forked");
    if (forkPane) forkPane.show(model.get("picture"), forked);
  }

  function showRun() {
    position = Infinity;
    predict.take(model.get("page_data").predict, question !== model.get("question"));
    question = model.get("question");
    picture.draw(model.get("picture"));
    showStep();
    showNotes();
  }

  function showNotes() {
    const stale = model.get("stale") && describeStale(messageBox);
    const oldCode = model.get("edited").length > 0 && describeOldCode(model.get("edited"));
    const notes = [model.get("error_text"), stale, oldCode, model.get("page_data").note];
    setChildren(
      note,
      notes.map((text) => text && h("div", text)),
    );
    if (messageBox && model.get("error_text")) {
      const last = model.get("turns").at(-1) ?? model.get("page_data").result;
      messageBox.settle({ wasRefused: true, isPaused: last.outcome === "paused" });
    }
    el.classList.toggle("ww-stale", model.get("stale"));
  }

  const views = {
    page_data: showRun,
    picture: showRun,
    question: showRun,
    stale: showNotes,
    edited: showNotes,
    error_text: showNotes,
    version: () => messageBox && messageBox.settle(),
    turns: () => (turns.showTurns(model.get("turns")), turns.showChosen(model.get("chosen"))),
    chosen: () => turns.showChosen(model.get("chosen")),
    forked: showFork,
    progress: () => setChildren(progress, describeProgress(model.get("progress"), has("predict"))),
    map: () => map && (map.showMap(model.get("map")), map.showCell(model.get("cell"))),
    cell: () => map && map.showCell(model.get("cell")),
  };
  for (const [trait, view] of Object.entries(views)) {
    model.on(`change:${trait}`, () => keepingFocus(el, view));
  }
  for (const view of new Set(Object.values(views))) view();
  const undoers = [stopLabShortcuts(el), ignoreRepeatedPresses(el)];
  return () => undoers.forEach((undo) => undo());
}
