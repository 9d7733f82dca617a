import { button, h, panel } from "./dom.js";
import { expandable } from "./text.js";
import { duration } from "./timeline.js";
import { joinItems, tr, trLater, trPlural } from "./translation.js";
import { describeKeys, describeValue } from "./value.js";

const KINDS = { model: trLater("model"), tool: trLater("tool"), graph: trLater("graph") };

/** Create the list of a run's calls. It is built once for each run, so an open call stays open. */
export function createCalls(onGoTo, pointer) {
  const { element, show } = panel("calls", tr("Calls"));
  let shown = null;

  function showCalls(calls, items, position) {
    if (calls !== shown) {
      shown = calls;
      const hasCalls = calls?.tasks.some((task) => task.starts.some((start) => start.calls.length));
      element.firstChild.textContent = hasCalls ? tr("Calls") : tr("Nodes that started again");
      show(calls && taskList(calls, items, { onGoTo, pointer }));
    }
    for (const row of element.querySelectorAll("[data-position]")) {
      row.classList.toggle("ww-later", Number(row.dataset.position) > position);
      row.classList.toggle("ww-now", Number(row.dataset.position) === position);
    }
  }

  return { element, showCalls };
}

/** List tasks with their calls. Those of a called graph have no `links` to the picture. */
function taskList({ tasks, leftOut }, items, links) {
  const row = ({ position, label, id, node, starts }) => {
    const number = h("span.step-number", label);
    const head = links
      ? button([number, node], () => links.onGoTo(position), {
          title: tr("Go to step {step}", { step: label }),
          ...links.pointer(id),
        })
      : h("span", number, node);
    head.className = "ww-task-head";
    const body = starts.map((each, at) => describeStart(each, at, starts.length, items));
    return h("div.task", { "data-position": links && position }, head, h("div.starts", body));
  };
  return h(
    "div.tasks",
    tasks.map(row),
    leftOut > 0 &&
      h(
        "p.aside",
        trPlural(
          "{count} more is not listed. Read it in run.calls.",
          "{count} more are not listed. Read them in run.calls.",
          leftOut,
        ),
      ),
  );
}

/** Show one start of a node: its calls, and why the node had to start again. */
function describeStart({ calls, question, answers, error }, at, count, items) {
  const line = (kind, title, content) =>
    h(`div.turning.${kind}`, h("span.aside", title), content);
  return h(
    "div.start",
    count > 1 && h("div.start-title", tr("Start {number} of {count}", { number: at + 1, count })),
    calls.map((call) => describeCall(call, items)),
    question && line("question", tr("Paused to ask"), describeValue(question, items)),
    answers.map((answer) => line("answer", tr("The answer"), describeValue(answer, items))),
    error && line("retried", tr("Raised"), expandable(error, items)),
    !(calls.length || question || error) &&
      h("div.aside", tr("The node ran again from its first line.")),
  );
}

/** Build the row of one call. What it holds is made when it is first opened. */
function describeCall(call, items) {
  const { kind, name, router, ending, gist, seconds, tokens = [] } = call;
  const counted = tokens.some((count) => count !== null);
  const [read, written] = tokens.map((count) => count ?? "?");
  // Translators: the tokens that a model read and wrote.
  const usage = tr("{read} in, {written} out", { read, written });
  const cost = [counted && usage, seconds >= 0.001 && duration(seconds)];
  const summary = h(
    "summary",
    h("span.call-kind", tr(KINDS[kind])),
    h("code.call-name", h("b", name), call.arguments && ` ${call.arguments}`),
    router && h("span.aside", tr("in the router {router}", { router })),
    h("span.gist", gist),
    h("span.aside.cost", { title: counted && tr("Tokens") }, cost.filter(Boolean).join(" · ")),
  );
  const fill = () => element.append(h("div.call-body", callSections(call, items)));
  const element = h("details.call", { "data-kind": kind, "data-ending": ending }, summary);
  element.addEventListener("toggle", fill, { once: true });
  return element;
}

function callSections(call, items) {
  const { kind, prompt, tools, schema, input, output, extras, error, calls, inside } = call;
  const section = (title, ...content) => h("section.call-part", h("h5", title), ...content);
  const fold = (title, ...content) => h("details", h("summary.aside", title), ...content);
  const offered = ({ name, description, parameters }) =>
    h(
      "div.offered",
      h("code", h("b", name)),
      description && h("div", expandable(description, items)),
      parameters && h("code.aside", expandable(parameters, items)),
    );
  const count = prompt?.rows.length;
  const notStored = tr("What the model was sent was not stored. A run from observe has it.");
  const failure = error && h("div.call-error", expandable(error, items, { most: 600 }));
  const sent = [
    count === 0 && section(tr("Sent"), h("p.aside", notStored)),
    count > 0 &&
      section(
        trPlural("Sent: {count} message", "Sent: {count} messages", count),
        describeValue(prompt, items, { pairs: "sent" }),
        tools.length > 0 &&
          fold(
            tr("Tools offered: {names}", { names: joinItems(tools.map((at) => items[at].name)) }),
            tools.map((at) => offered(items[at])),
          ),
        schema && h("p.aside", tr("The reply was asked to have the shape {schema}.", { schema })),
      ),
    input && section(tr("Arguments"), describeValue(input, items)),
    call.given && section(tr("Input"), describeKeys(call.given, items)),
  ];
  const got = [
    failure && section(tr("Error"), failure),
    output &&
      section(
        kind === "model" ? tr("Reply") : tr("Result"),
        describeValue(output, items),
        extras && fold(tr("The other fields of the reply"), describeValue(extras, items)),
      ),
    call.state && section(tr("Its last state"), describeKeys(call.state, items)),
    !failure && !output && !call.state && section(tr("Result"), call.gist),
  ];
  return [
    h("div", sent),
    h("div", got),
    calls?.length > 0 &&
      section(
        tr("Its own calls"),
        calls.map((each) => describeCall(each, items)),
      ),
    call.path &&
      section(tr("Its path"), h("p.path.long", call.path), inside && taskList(inside, items)),
  ];
}
