"""Rules on the way that a run went."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from kit.diagnosis.agents.repeat_rules import call_in_loop
from kit.diagnosis.finding import Finding
from kit.diagnosis.joins import RepeatedJoin, repeated_joins
from kit.record.as_text import type_name
from kit.record.notes import Conditions, LoopLimitReached, SwallowedInterrupt, UnknownDestination
from kit.record.run import Run
from kit.record.steps import Task
from kit.record.wiring import Edge, Wiring
from kit.text.names import END, code_name, join_names, step_label, suggest


def _faults_in_tasks(run: Run) -> Iterator[Finding]:
    for task in run.tasks:
        for note in task.notes:
            match note:
                case UnknownDestination(answer) if answer is not None:
                    yield _unknown_destination(run, task, note).by(note.router)
                case SwallowedInterrupt():
                    yield Finding("interrupt_swallowed", task.node).by(note.router)
                case LoopLimitReached(loop, limit, forwards_output):
                    case = "too_few_rounds" if forwards_output or limit == 1 else "not_forwarded"
                    yield Finding.of(f"loop_hit_limit.{case}", task.node, loop=loop, limit=limit)
        if "answers" in run.observed:
            yield from _answers_that_led_nowhere(task)


def _unknown_destination(run: Run, task: Task, note: UnknownDestination) -> Finding:
    answer, wiring = note.answer, run.wiring
    if type_name(answer) == "coroutine":
        return Finding("not_awaited.route", task.node)
    declared = wiring.nodes[task.node].router(note.router).paths if note.router else {}
    if declared and task.failure and (answer == END or wiring.has_node(answer)):
        case, advice = "undeclared_node", {"answers": join_names(declared, "or")}
    elif declared and task.failure:
        case, advice = "undeclared", {"suggestion": suggest(answer, declared)}
    elif isinstance(answer, bool):
        case, advice = "bool", {}
    else:
        case, advice = "no_node", {"suggestion": suggest(answer, [*wiring.names, END])}
    chosen = code_name(answer)
    return Finding.of(f"unknown_destination.{case}", task.node, answer=chosen, **advice)


def seen_from_parent(finding: Finding, parent: Wiring) -> Finding:
    """A subgraph's finding, with better advice if the unknown destination is a node of `parent`."""
    is_unknown = finding.id == "unknown_destination.no_node" and not finding.within
    if is_unknown and dict(finding.arguments)["answer"] in map(code_name, parent.names):
        return replace(finding, id="unknown_destination.parent_node")
    return finding


def _answers_that_led_nowhere(task: Task) -> Iterator[Finding]:
    for router, answers, edges in task.decisions:
        if edges:
            continue
        if "coroutine" in map(type_name, answers):
            yield Finding("not_awaited.route", task.node).by(router)
        elif router and (not answers or answers[0] is None):
            if any(note.router == router for note in task.noted(Conditions)):
                yield Finding("no_destination.no_condition", task.node)
            else:
                yield Finding(f"no_destination.{'none' if answers else 'empty'}", task.node)


def _joins_run_twice(run: Run) -> Iterator[Finding]:
    by_node: dict[str, list[RepeatedJoin]] = defaultdict(list)
    for join in repeated_joins(run):
        by_node[join.node].append(join)
    times_run = Counter(run.trace)
    for node, joins in by_node.items():
        first, times = joins[0], times_run[node]
        case = "two_ways_out" if _is_two_ways_out(first.split, run.wiring) else "unequal_branches"
        if case == "unequal_branches" and run.wiring.nodes[node].defer:
            case = "deferred"
        yield Finding.of(
            f"join_ran_twice.{case}" if times == 2 else f"join_ran_twice.{case}_often",
            node,
            count=times,
            step=first.steps[0],
            second_step=first.steps[1],
            early=join_names(first.early),
            late=join_names(first.late),
            fan_out=code_name(first.split[0].source),
            sources=sorted({name for join in joins for name in join.early + join.late}),
        )


def _is_two_ways_out(split: tuple[Edge, ...], wiring: Wiring) -> bool:
    """Did a node fan out only because it has two of these: static edges, a router and a goto?"""
    targets = defaultdict(set)
    for edge in map(wiring.as_declared, split):
        targets[edge.kind].add(edge.target)
    if {edge.target for edge in split} in targets.values():
        return False
    kinds = targets.keys() - {"barrier"}
    return kinds >= {"conditional", "command"} or kinds > {"static"}


def _barriers_never_opened(run: Run) -> Iterator[Finding]:
    if run.outcome == "finished":
        for (sources, target), arrived in run.waiting.items():
            missing = join_names(sorted(sources - arrived))
            yield Finding.of("barrier_never_opened", target, missing=missing)


def _step_limit(run: Run) -> Iterator[Finding]:
    # If the last step was not applied, a subgraph reached the limit, and that run has the finding.
    if run.outcome != "step_limit" or not run.history[-1].applied or not run.pending:
        return
    steps, times_run = run.steps, Counter(run.trace)
    limit = len(steps)  # After a pause this is not `max_steps`, which counts from the answer.
    # A saved thread looks the same if it was cancelled, or if it is still running.
    is_certain = "limit" in run.observed
    again = next((name for name in run.pending if name in times_run), None)
    if again is None:
        if is_certain:
            pending = join_names(run.pending)
            yield Finding.of("step_limit.long_path", run.pending[0], step=limit, pending=pending)
        return

    last_round = steps[max(at for at, step in enumerate(steps) if again in step.nodes) :]
    loop = " → ".join([*(step_label(dict.fromkeys(step.nodes)) for step in last_round), again])
    if is_certain and (repeated := call_in_loop(run)):
        call, times = repeated
        yield Finding.of(
            "step_limit.same_call", again, step=limit, loop=loop, call=call, count=times
        )
        return
    times_chosen = Counter(
        (task.node, router, edges) for task in run.tasks for router, _, edges in task.decisions
    )
    for task in (task for step in last_round for task in step.tasks):
        for router, _, edges in task.decisions:
            if edges and 1 < times_run[task.node] == times_chosen[task.node, router, edges]:
                yield Finding.of(
                    "step_limit.same_choice" if is_certain else "stopped_in_loop",
                    task.node,
                    step=limit,
                    loop=loop,
                    targets=join_names(edge.target for edge in edges),
                    count=times_run[task.node],
                ).by(router)
                return
    if is_certain:
        yield Finding.of("step_limit.loop", again, step=limit, loop=loop)


RULES = [_faults_in_tasks, _joins_run_twice, _barriers_never_opened, _step_limit]
