import { tr } from "./translation.js";


/**
 * Judge a predicted path. A pick is a node's address, such as ["sub", "inner"]. A path is a list
 * of steps, and each task of a step has a `node`, a `count` and, for a subgraph, its own `path`.
 *
 * The nodes of one step may be picked in any order. A worker is picked once, or once for each
 * Send. A subgraph is picked as a whole, or by the nodes inside it.
 */

/** Say where the picks first differ from the path, or return null if they describe it. */
export function firstDifference(picks, path, within = [], label = "") {
  const name = (address) => [...within, ...address].join("/");
  let ends = [0];
  for (const [at, tasks] of path.entries()) {
    const rest = picks.slice(Math.max(...ends));
    ends = endsOfStep(picks, ends, tasks);
    if (ends.length) continue;
    const step = `${label}${at + 1}`;
    const nodes = nodesOf(tasks);
    const said = rest.slice(0, Math.max(reach(rest, 0, nodes), nodes.length));
    for (const node of nodes) {
      const [own, inside] = [tasksOf(node, tasks), picksInside(node, said)];
      if (!inside.length || fitsNode(node, said, own)) continue;
      return firstDifference(inside, sideBySide(own), [...within, node], `${step}.`);
    }
    const ran = nodes.map((node) => name([node]) + countOf(tasksOf(node, tasks))).join(" + ");
    const picked = said.map(name).join(" + ");
    return picked
      ? tr("Step {step} ran {ran}, where you picked {picked}.", { step, ran, picked })
      : tr("Step {step} ran {ran}, where your path had ended.", { step, ran });
  }
  if (ends.includes(picks.length)) return null;
  const extra = name(picks[Math.max(...ends)]);
  const values = { subgraph: name([]), step: `${label}${path.length}`, node: extra };
  return within.length
    ? tr("The subgraph {subgraph} stopped after step {step}, before {node}.", values)
    : tr("The run stopped after step {step}, before {node}.", values);
}

/** List each place in the picks at which this step can end, if it began at one of `starts`. */
function endsOfStep(picks, starts, tasks) {
  const nodes = nodesOf(tasks);
  const ends = new Set();
  for (const start of starts) {
    for (let end = reach(picks, start, nodes); end > start; end--) {
      const said = picks.slice(start, end);
      if (nodes.every((node) => fitsNode(node, said, tasksOf(node, tasks)))) ends.add(end);
    }
  }
  return [...ends];
}

function endsOfPath(picks, path) {
  return path.reduce((starts, tasks) => endsOfStep(picks, starts, tasks), [0]);
}

/** Do the picks describe the tasks that one node had in one step? */
function fitsNode(node, picks, tasks) {
  const whole = picks.filter((pick) => pick.length === 1 && pick[0] === node).length;
  const inside = picksInside(node, picks);
  if (!inside.length) return whole === 1 || whole === tasks.length;
  if (whole > tasks.length) return false;
  if (tasks.some((task) => !task.path)) return true; // What ran inside was not recorded.
  const paths = tasks.map((task) => JSON.stringify(task.path));
  return (
    endsOfPath(inside, sideBySide(tasks)).includes(inside.length) ||
    [paths, [...new Set(paths)]].some((each) => fitsInTurn(inside, each))
  );
}

/** Do the picks go through these paths one after another, in any order? Each path is JSON. */
function fitsInTurn(picks, paths) {
  if (!paths.length) return picks.length === 0;
  return [...new Set(paths)].some((path) => {
    const others = paths.filter((_, at) => at !== paths.indexOf(path));
    return endsOfPath(picks, JSON.parse(path)).some((end) => fitsInTurn(picks.slice(end), others));
  });
}

/** Join the paths inside several workers into one, step by step. */
function sideBySide(tasks) {
  const paths = tasks.map((task) => task.path ?? []);
  const length = Math.max(...paths.map((path) => path.length));
  return Array.from({ length }, (_, at) => paths.flatMap((path) => path[at] ?? []));
}

/** Find the place of the first pick from `start` on that is in none of these nodes. */
function reach(picks, start, nodes) {
  const outside = picks.findIndex((pick, at) => at >= start && !nodes.includes(pick[0]));
  return outside < 0 ? picks.length : outside;
}

function picksInside(node, picks) {
  return picks.filter((pick) => pick.length > 1 && pick[0] === node).map((pick) => pick.slice(1));
}

function nodesOf(tasks) {
  return [...new Set(tasks.map((task) => task.node))];
}

function tasksOf(node, tasks) {
  return tasks.flatMap((task) => (task.node === node ? Array(task.count).fill(task) : []));
}

function countOf(tasks) {
  return tasks.length > 1 ? ` ×${tasks.length}` : "";
}
