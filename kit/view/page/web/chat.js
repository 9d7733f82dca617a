import { h } from "./dom.js";
import { expandable } from "./text.js";
import { tr, trAs, trLater } from "./translation.js";

const MARKS = {
  lost: trLater("no result"),
  waiting: trLater("no result yet"),
  orphan: trLater("no call before it"),
  broken: trLater("not valid"),
  error: trLater("error"),
};

/** Show one message: who sent it, its text, and the tools that it calls. */
export function describeMessage(message, items, { isNew, marks = {}, withIds }) {
  const { role, name, text, calls, callId, isError, blocks } = message;
  const mark = (kind) => kind && h("span.mark", { "data-mark": kind }, tr(MARKS[kind]));
  const idOf = (id, isMarked) => id && (withIds || isMarked) && h("code.call-id", ` ${id}`);
  const call = ({ name, args, id, error }, at) =>
    h(
      "div.tool-call",
      h("span.aside", trAs("before a tool's name", "calls"), " "),
      h("code", h("b", name), " ", expandable(args, items)),
      idOf(id, marks[at] === "lost"),
      mark(error === null ? marks[at] : "broken"),
      error && h("div.aside", expandable(error, items)),
    );
  return h(
    isNew ? "div.message.new" : "div.message",
    { "data-role": role },
    h(
      "div.speaker",
      role === "tool" ? tr("tool result") : role,
      name && h("code", ` ${name}`),
      idOf(callId, marks.result),
      mark(isError && "error"),
      mark(marks.result),
    ),
    text && h("div.said", expandable(text, items, { most: role === "tool" ? 240 : 600 })),
    calls.map(call),
    blocks &&
      h("details", h("summary.aside", tr("Its blocks")), h("code", expandable(blocks, items))),
    !text && !calls.length && !blocks && h("div.aside", tr("(no text)")),
  );
}

/**
 * Find the calls with no result, and the results with no call. Return a map from the place of a
 * message to its marks: one for each such call, by its place, or one named `result`.
 *
 * An entry that is not a message, such as a gap, may hold anything, so nothing near it is marked.
 * If the conversation `isOpen`, the calls of its last reply may still get their results.
 */
export function findUnpaired(messages, isOpen) {
  const marks = new Map();
  const mark = (at, what, kind) => marks.set(at, { ...marks.get(at), [what]: kind });
  const lastSpoken = messages.findLastIndex((message) => message?.role !== "tool");
  const asked = new Set();
  let waiting = [];
  let isCertain = lastSpoken >= 0;
  for (const [at, message] of messages.entries()) {
    if (!message?.role) {
      [waiting, isCertain] = [[], false];
    } else if (message.role !== "tool") {
      for (const [place, { id }] of message.calls.entries()) {
        asked.add(id);
        if (id) waiting.push({ at, place, id });
      }
    } else {
      const { callId } = message;
      const answered = callId ? waiting.findLast(({ id }) => id === callId) : waiting[0];
      waiting = waiting.filter((call) => call !== answered);
      if (callId && isCertain && !asked.has(callId) && !asked.has(null)) mark(at, "result", "orphan");
    }
  }
  for (const { at, place } of waiting) {
    mark(at, place, isOpen && at === lastSpoken ? "waiting" : "lost");
  }
  return marks;
}
