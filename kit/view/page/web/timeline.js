import { h } from "./dom.js";
import { tr, trPlural } from "./translation.js";

/** Show each run of a node as a bar on a time axis. Bars above one another ran together. */
export function describeTimeline({ rows, total, work, leftOut, tookTurns }, pointer) {
  if (rows.length === 0) return h("p.aside", tr("No node ran."));
  const share = (seconds) => `${(100 * seconds) / total}%`;
  const bar = ({ label: step, began, ended, failed }) => {
    const took = duration(ended - began);
    const style = `left: min(${share(began)}, 100% - 3px); width: ${share(ended - began)}`;
    const isWide = (ended - began) / total > 0.2;
    const title = failed
      ? tr("Step {step}: {time}, failed", { step, time: took })
      : tr("Step {step}: {time}", { step, time: took });
    return h(failed ? "span.bar.failed" : "span.bar", { style, title }, isWide && took);
  };
  const row = ({ id, node, bars }) => [
    h("span.lane-name", pointer(id), node),
    h("div.lane", { "data-for": node }, bars.map(bar)),
  ];
  const ticks = [0, total / 2, total].map((seconds) => h("span", duration(seconds)));
  const times = { total: duration(total), work: duration(work) };
  return [
    h("div.timeline", rows.map(row), h("span"), h("div.ticks.aside", ticks)),
    h("p.aside", tr("The run took {total}. Its nodes' times add up to {work}.", times)),
    tookTurns &&
      h(
        "p.aside",
        tr(
          "Python in a browser has only one thread, so the nodes of a step took turns. On your " +
            "own computer they run at the same time. The path and the state are the same.",
        ),
      ),
    leftOut > 0 &&
      h(
        "p.aside",
        trPlural("The last bar is not drawn.", "The last {count} bars are not drawn.", leftOut),
      ),
  ];
}

export function duration(seconds) {
  if (seconds === 0) return "0";
  if (seconds >= 1) return `${seconds.toFixed(2)} s`;
  return `${(seconds * 1000).toFixed(seconds < 0.01 ? 2 : 0)} ms`;
}
