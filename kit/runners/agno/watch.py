"""Make the copy of a workflow that runs. Its steps and blocks report what they do."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from agno.exceptions import RunCancelledException

from kit.concurrency.callers_loop import wait_for
from kit.concurrency.threads import HAS_THREADS
from kit.record.failure import Failure
from kit.record.notes import Evaluated, Round, RoundEnd, Stopped, UnknownDestination
from kit.record.snapshot import snapshot
from kit.rules.running import task_of_another_engine
from kit.runners.agno.deciders import answer_of, spied
from kit.runners.agno.frames import Frame, current_frame, running
from kit.runners.agno.handovers import note_input, note_output
from kit.runners.agno.parts import DECIDERS, Part, clone, is_block
from kit.runners.agno.pauses import note_pause
from kit.runners.agno.run_log import RunLog
from kit.runners.agno.sessions import use_private_db
from kit.runners.agno.visit import Visit
from kit.runners.agno.wiring import AGAIN, AT_LIMIT, DONE, OUTPUT, key_of


@dataclass
class Ending:
    """What a piece of Agno's code returned or raised."""

    value: Any = None
    error: Exception | None = None


def watched_workflow(root: Part) -> Any:
    """A copy that runs like the workflow. Its agents and functions are the user's own."""
    workflow = clone(root.given)
    workflow.telemetry = False
    if not callable(workflow.steps):
        workflow.steps = [_watched(part) for part in root.steps]
    # An agent that paused for a tool goes on in these methods, and not in its step.
    _wrap(workflow, "_route_executor_requirements", "_aroute_executor_requirements", _agent_goes_on)
    return workflow


@contextmanager
def whole_run(log: RunLog) -> Iterator[Ending]:
    """Around the call that starts or continues a workflow. Put its result into the Ending."""
    root, ending = log.root, Ending()
    last = log.visits[log.to_restart.sources[0]] if log.to_restart else log.last
    frame = Frame(root, log, last, last)
    is_function = any(part.kind == "function" for part in root.steps)
    frame = frame.enter(root.steps[0]) if is_function else frame
    ended = frame.first.ended
    with running(frame, frame.first):
        yield ending
    if not is_function:
        frame.first.ended = ended
    if ending.value.is_paused:
        note_pause(log, ending.value)
    elif ending.value.is_cancelled and not log.over_limit:
        log.last.left_by = "cancelled"
    if not ending.value.is_paused and log.last.left_by in ("stop", "cancelled"):
        ran = {visit.node.name for visit in log.visits}
        log.skip((each for each in root.steps if each.name not in ran), log.last, log.last.left_by)


def _watched(part: Part) -> Any:
    block = clone(part.given)
    if part.kind == "Step":
        if part.inner:
            block.workflow = block.active_executor = _watched_inner(part.inner)
    else:
        steps = [_watched(each) for each in part.steps]
        setattr(block, "choices" if part.kind == "Router" else "steps", steps)
        block.steps = steps
        if part.else_steps:
            block.else_steps = [_watched(each) for each in part.else_steps]
    block.execute = partial(_execute, part, block)
    block.aexecute = partial(_execute_async, part, block)
    return block


def _execute(part: Part, block: Any, step_input: Any, **options: Any) -> Any:
    if part.kind == "Parallel" and not HAS_THREADS:
        return wait_for(_execute_async(part, block, step_input, **options))
    with _part_runs(part, block, step_input, options) as ending:
        own = _with_spies(part, block, is_async=False)
        ending.value = type(own).execute(own, step_input, **options)
    return ending.value


async def _execute_async(part: Part, block: Any, step_input: Any, **options: Any) -> Any:
    with _part_runs(part, block, step_input, options) as ending:
        own = _with_spies(part, block, is_async=True)
        ending.value = await type(own).aexecute(own, step_input, **options)
    return ending.value


@contextmanager
def _part_runs(part: Part, block: Any, step_input: Any, options: Any) -> Iterator[Ending]:
    outer, ending = current_frame.get(), Ending()
    log, context = outer.log, options.get("run_context")
    if outer.last.step == 0 and outer.part.kind == "Workflow":
        log.watch_session_state(outer.last, context)
    frame = outer.enter(part)
    if part.kind == "Step":
        note_input(frame.first, outer.last, step_input)
    try:
        with running(frame, frame.first):
            yield ending
    except RunCancelledException:
        raise
    except Exception as error:
        if not (frame.last.failure and frame.last.failure.exception is error):
            frame.last.failure = Failure.of(error, frame.last.node.name)
        frame.last.left_by, ending.error = "failure", error
        raise
    finally:
        if ending.value or ending.error:
            _close(frame, block, ending.value)
            if not frame.is_in_parallel:  # Another branch may be changing the state just now.
                log.watch_session_state(frame.last, context)
        outer.leave(frame)


def _close(frame: Frame, block: Any, output: Any) -> None:
    """A part has ended. `output` is None if it raised."""
    part, first, log = frame.part, frame.first, frame.log
    answer = answer_of(first)
    match part.kind:
        case "Step":
            if output and not output.is_paused:
                _note_result(first, block, output)
        case "Parallel":
            frame.last = log.start(part.closer, frame.branch_ends or [first])
            frame.last.failure, first.failure = first.failure, None
            if output and output.stop:
                frame.last.left_by = "stop"
        case "Condition":
            if isinstance(part.decider, bool):
                first.note(answer := Evaluated({}, part.decider, "bool"))
            if first.failure:
                frame.skip_rest([*part.steps, *part.else_steps])
                return
            ran_steps = bool(frame.started) and frame.started[0] in part.steps
            first.way = ran_steps or bool(answer and answer.answer is True and not part.steps)
            log.skip(part.else_steps if first.way else part.steps, first, "decision")
            frame.skip_rest(part.steps if first.way else part.else_steps)
        case "Router":
            if not frame.started and not first.failure:
                first.left_by = "no_choice"
            left_out = [each for each in part.steps if each not in (*frame.picked, *frame.started)]
            log.skip(left_out, first, "failure" if first.failure else "decision")
            frame.skip_rest(frame.picked)
        case _:
            frame.skip_rest(part.steps)
            if part.closer and frame.last.left_by == "failure":
                log.skip([Part("Step", part.closer, None)], frame.last, "failure")


def _note_result(visit: Visit, step: Any, output: Any) -> None:
    content = snapshot(output.content)
    visit.writes |= {key_of(visit.node.name): content, OUTPUT: content}
    visit.left_by = "stop" if output.stop else None
    if output.stop:
        visit.note(Stopped())
    note_output(visit, step, output)


def _with_spies(part: Part, block: Any, is_async: bool) -> Any:
    """A copy for one execution. After a pause, Agno may have given a Router a new selector."""
    own = clone(block)
    if part.kind == "Step":
        own.__class__ = _reporting_retries(block.__class__)
    if not (role := DECIDERS.get(part.kind)):
        return own
    adopt = partial(_adopt, current_frame.get(), block) if part.kind == "Router" else None
    setattr(own, role, spied(getattr(block, role), is_async, adopt))
    if part.kind == "Loop":
        _wrap(own, "_evaluate_end_condition", "_aevaluate_end_condition", _round_ends)
    return own


def _adopt(frame: Frame, router: Any, picked: Any) -> Any:
    """A selector may return the user's own steps. Their watched copies must run in their place."""
    if isinstance(picked, list):
        return [_adopt(frame, router, each) for each in picked]
    if not is_block(picked) or any(picked is each for each in router.steps):
        return picked
    inside = list(frame.part.walk())[1:]
    if known := next((each for each in inside if each.given is picked), None):
        return _watched(known)
    namesakes = (each for each in frame.part.steps if each.given.name == picked.name)
    namesake = next((each for each in namesakes if each.kind == type(picked).__name__), None)
    if namesake and namesake.kind == "Step" and not (namesake.inner or picked.workflow):
        return _watched(Part("Step", namesake.name, picked, namesake.boxes))
    stranger = frame.log.add_stranger(picked, frame.part)
    if not namesake:
        frame.first.note(UnknownDestination(stranger.name))
    return _watched(stranger)


@contextmanager
def _round_ends(outputs: list[Any], number: int = 0) -> Iterator[Ending]:
    frame, ending = current_frame.get(), Ending()
    loop, has_stopped = frame.part.given, frame.last.left_by == "stop"
    check = frame.log.start(frame.part.closer, [frame.last])
    frame.skip_rest(frame.part.steps)
    frame.last = check
    with running(frame, check):
        yield ending
    check.ended = check.shared.now()
    is_last = number >= loop.max_iterations
    way: RoundEnd = DONE if ending.value else AT_LIMIT if is_last else AGAIN
    then = check.way = None if has_stopped else way
    check.left_by = "stop" if has_stopped else None
    check.note(Round(number, loop.max_iterations, loop.forward_iteration_output, then))


@contextmanager
def _agent_goes_on(**options: Any) -> Iterator[Ending]:
    """Agno continues the agent, and then leaves out the rest of the blocks around its step."""
    frame, ending = current_frame.get(), Ending()
    log, name = frame.log, frame.log.last.node.name
    visit = frame.last = log.start(name, ())
    with running(frame, visit):
        yield ending
    top = next(part for part in log.root.steps if name in part.nodes)
    if not ending.value.is_paused:
        _note_result(visit, next(p for p in top.walk() if p.name == name).given, ending.value)
        ran = {each.node.name for each in log.visits}
        decided = {n for each in log.visits for n in each.skipped}
        rest = [node for node in top.nodes if node not in ran | decided]
        log.skip([Part("Step", node, None) for node in rest], visit, "tool_pause")
        visit.left_by = visit.left_by or "tool_pause"


def _watched_inner(root: Part) -> Any:
    workflow = watched_workflow(root)
    _wrap(workflow, "run", "arun", partial(_inner_runs, root, workflow))
    return workflow


@contextmanager
def _inner_runs(root: Part, workflow: Any, input: Any = None, **options: Any) -> Iterator[Ending]:
    visit = current_frame.get().first
    assert visit.node.subgraph
    if not visit.shared.writes_back and workflow.db is root.given.db:
        use_private_db(workflow, None)
    log = RunLog(root, visit.node.subgraph, input, visit.shared)
    try:
        with whole_run(log) as ending:
            yield ending
    except Exception as error:
        visit.inner = log.as_run(None, error)
        raise
    visit.inner = log.as_run(ending.value, None)


def _wrap(owner: Any, name: str, async_name: str, around: Callable[..., Any]) -> None:
    """On this one object, put a context manager around a method and its async twin."""
    method, async_method = getattr(owner, name), getattr(owner, async_name)

    def call(*arguments: Any, **options: Any) -> Any:
        with around(*arguments, **options) as ending:
            ending.value = method(*arguments, **options)
        return ending.value

    async def call_async(*arguments: Any, **options: Any) -> Any:
        with around(*arguments, **options) as ending:
            ending.value = await async_method(*arguments, **options)
        return ending.value

    vars(owner).update({name: call, async_name: call_async})


@cache
def _reporting_retries(step_class: type) -> type:
    """A Step sets its `retry_count` while it handles the error of an attempt, of whatever kind."""

    def report(step: Any, attempts: int) -> None:
        visit, error = task_of_another_engine.get(), sys.exception()
        if isinstance(visit, Visit) and isinstance(error, Exception):
            visit.failure = Failure.of(error, visit.node.name)
            if attempts <= step.max_retries:
                visit.start_again()

    return type(step_class.__name__, (step_class,), {"retry_count": property(None, report)})
