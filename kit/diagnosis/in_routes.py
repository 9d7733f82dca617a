"""Findings in the way that a run went."""

from collections.abc import Iterator

from kit.diagnosis.finding import Finding, actor
from kit.diagnosis.lineage import Repeat, repeated_joins
from kit.diagnosis.reach import tasks_of
from kit.engine.agenda import Agenda
from kit.engine.record import Run, Task
from kit.engine.routing import undeclared
from kit.engine.wiring import Barrier
from kit.text.names import END, code_name, display_name, join_names, suggest


def findings(run: Run) -> Iterator[Finding]:
    for task in tasks_of(run):
        yield from _unknown_destinations(run, task)
        yield from _no_destinations(task)
        for code, message in (note.value for note in task.noted("finding")):
            yield Finding(code, task.node, message)
    yield from _joins_run_twice(run)
    if run.outcome == "finished":
        yield from _barriers_never_opened(run)
    if run.outcome == "step_limit" and run.history[-1].applied:  # If not, a subgraph hit it.
        yield _step_limit(run)


def what_was_left(run: Run) -> tuple[list[str], dict[Barrier, set[str]]]:
    """The nodes still to run when a run stopped, and who had come to each half-open barrier."""
    agenda = Agenda(run.wiring)
    due = []
    for step in run.history:
        if step.applied:
            sent = [edge.target for edge in step.edges if edge.kind == "send"]
            due = [job.node.name for job in agenda.after(step)] + sent
    waiting = {barrier: came for barrier, came in agenda.arrived.items() if came}
    return due + sorted(agenda.called), waiting


def _unknown_destinations(run: Run, task: Task) -> Iterator[Finding]:
    for _, answer, router in task.noted("unknown_destination"):
        if answer is None:
            continue
        if router and router.paths and task.error:
            fault = undeclared(answer, router, run.wiring)
        elif isinstance(answer, bool):
            fault = (
                "which is no node, so the branch stopped. "
                "Add a path_map that says where True and False lead."
            )
        else:
            advice = suggest(answer, [*run.wiring.names, END])
            fault = f"which is no node, so the branch stopped. {advice}"
        message = f"{actor(task.node, router)} chose {code_name(answer)}, {fault}"
        yield Finding("unknown_destination", task.node, message)


def _no_destinations(task: Task) -> Iterator[Finding]:
    for router, answers, edges in task.decisions:
        if router is None or edges or (answers and answers[0] is not None):
            continue
        if any(note.router is router for note in task.noted("conditions")):
            message = (
                f"No condition held after {code_name(task.node)}, so the branch stopped. "
                "Add a default, or make the conditions cover every case."
            )
        elif answers:
            message = (
                f"{actor(task.node, router)} returned None. "
                "Make every path through it return a node or END."
            )
        else:
            message = (
                f"{actor(task.node, router)} returned an empty list, so the branch stopped. "
                "When there is nothing to do, return the next node or END."
            )
        yield Finding("no_destination", task.node, message)


def _joins_run_twice(run: Run) -> Iterator[Finding]:
    repeats: dict[str, list[Repeat]] = {}
    for repeat in repeated_joins(run):
        repeats.setdefault(repeat.node, []).append(repeat)
    for node, fan_out, steps, (early, late) in (first for first, *_ in repeats.values()):
        everyone = {name for repeat in repeats[node] for side in repeat.sources for name in side}
        yield Finding(
            "join_ran_twice",
            node,
            f"{node!r} ran in step {steps[0]}, after {join_names(early)}, and again in step "
            f"{steps[1]}, after {join_names(late)}: the branches from {code_name(fan_out)} "
            f"differ in length. To run it once, use add_edge({sorted(everyone)}, {node!r}) or "
            "add it with defer=True.",
        )


def _barriers_never_opened(run: Run) -> Iterator[Finding]:
    for (sources, target), came in what_was_left(run)[1].items():
        yield Finding(
            "barrier_never_opened",
            target,
            f"{target!r} was still waiting for {join_names(sorted(sources - came))} when the run "
            "finished. A list edge needs every node in it to run. If a branch can be skipped, "
            f"give each its own edge and add {target!r} with defer=True.",
        )


def _step_limit(run: Run) -> Finding:
    due = what_was_left(run)[0]
    stopped = f"The run reached max_steps={run.max_steps}"
    again = [name for name in due if name in run.trace]
    if not again:
        return Finding(
            "step_limit",
            due[0],
            f"{stopped} with {join_names(due)} still to run. The path is longer than the limit: "
            "raise max_steps.",
        )
    steps = run.steps
    began = max(place for place, step in enumerate(steps) if again[0] in step.nodes)
    lap = [" + ".join(map(display_name, dict.fromkeys(step.nodes))) for step in steps[began:]]
    stopped += f" in the loop {' → '.join([*lap, again[0]])}."
    for last in (task for step in steps[began:] for task in step.tasks):
        for place, (router, _, edges) in enumerate(last.decisions):
            turns = [task for task in tasks_of(run) if task.node == last.node]
            same = all(
                [each.edges for each in turn.decisions[place : place + 1]] == [edges]
                for turn in turns
            )
            if same and edges and len(turns) > 1:
                return Finding(
                    "step_limit",
                    last.node,
                    f"{stopped} {actor(last.node, router)} chose "
                    f"{join_names(edge.target for edge in edges)} all {len(turns)} times. "
                    "Check that what it reads can change, and give the loop a limit of its own.",
                )
    advice = "Give the loop a way out, or raise max_steps if it needs more rounds."
    return Finding("step_limit", again[0], f"{stopped} {advice}")
