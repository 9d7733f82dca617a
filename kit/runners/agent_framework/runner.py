"""The runner for a workflow of Microsoft Agent Framework."""

from collections.abc import Iterable
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from typing import Any

from agent_framework import Content, Workflow, WorkflowMessage

from kit.concurrency.callers_loop import wait_for
from kit.record.run import Run
from kit.record.secrets import secret_settings
from kit.record.steps import Pause
from kit.record.stored import Values
from kit.record.wiring import Wiring
from kit.runners.agent_framework.calls import secrets_of
from kit.runners.agent_framework.memory import Memory
from kit.runners.agent_framework.run_log import RunLog
from kit.runners.agent_framework.values import recorded
from kit.runners.agent_framework.watch import watched
from kit.runners.agent_framework.wiring import plan_of
from kit.runners.frameworks import AGENT_FRAMEWORK
from kit.runners.runner import Settings
from kit.text.limits import require_count
from kit.text.names import join_names, join_words
from kit.text.translation import tr

_RUN_OPTIONS = ("function_invocation_kwargs", "client_kwargs", "tools")


class AgentFrameworkRunner:
    """Implements `Runner`. With `write_back`, the workflow remembers a run as it does its own."""

    framework = AGENT_FRAMEWORK
    input_class = None
    has_thread = writes_to_thread = False

    def __init__(self, graph: Workflow, settings: Settings) -> None:
        self._options = dict(settings.config or {})
        if settings.context is not None or not self._options.keys() <= {*_RUN_OPTIONS}:
            raise TypeError(
                tr(
                    "A workflow of Agent Framework takes no context, and its config may hold only "
                    "these arguments of its run method: {options}.",
                    options=join_names(_RUN_OPTIONS),
                )
            )
        self._workflow, self._writes_back = graph, settings.write_back
        self.wiring, self.max_steps = self.describe(graph), graph.max_iterations

    @staticmethod
    def describe(graph: Workflow) -> Wiring:
        return plan_of(graph).wiring

    def run(self, input: Any, max_steps: int | None = None, after: Run | None = None) -> Run:
        limit = self.max_steps if max_steps is None else require_count("max_steps", max_steps)
        start = self._workflow.get_start_executor()
        if input is None or not start.can_handle(WorkflowMessage(input, start.id)):
            takes = join_words(self.wiring.nodes[start.id].takes, "or")
            raise ValueError(
                tr(
                    "The start executor {id!r} has no handler for an input of the type {kind}. "
                    "Give it an input of the type {takes}.",
                    id=start.id,
                    kind=type(input).__name__,
                    takes=takes,
                )
            )
        with nullcontext() if self._writes_back else Memory(self._workflow).restored():
            log, executors = RunLog(self._workflow, input), self._workflow.executors.values()
            log.secrets.update(secret_settings(self._options), *map(secrets_of, executors))
            execution = Execution(log, limit, self._options, self._writes_back)
            return wait_for(execution.go(message=input))

    def saved_turns(self, *, required: bool = False) -> list[Run]:
        return []

    def thresholds(self, key: str) -> Iterable[float]:
        return ()


@dataclass(frozen=True)
class Execution:
    """Runs a workflow until it is idle. It also implements `Continuation`, for the Run it makes."""

    log: RunLog
    limit: int
    options: Values
    writes_back: bool
    pauses: tuple[Pause, ...] = ()
    requests: Values = field(default_factory=dict)  # The events of those that are open, by id.
    at_pause: Memory = field(default_factory=Memory)

    async def go(self, **start: Any) -> Run:
        """`start` is the message, or the responses."""
        log, pauses, first = self.log, self.pauses, len(self.log.steps)
        await self._run_within_limit(start)
        if log.error and len(log.steps) == first and not log.is_at_limit:
            refusal, log.error = log.error, None
            raise ValueError(
                tr("Agent Framework refused to run: {refusal}", refusal=refusal)
            ) from refusal
        if pauses and not log.error and not log.steps[first].tasks:  # No handler took the answer.
            pauses = (*pauses[:-1], replace(pauses[-1], taken_by=None))
        requests = await log.context.get_pending_request_info_events()
        memory = Memory(log.workflow, log) if requests else Memory()
        following = replace(self, pauses=pauses, requests=requests, at_pause=memory)
        return log.as_run(self.limit, pauses=pauses, continuation=following)

    def resume(self, run: Run, answer: Any) -> Run:
        """Answer the oldest open request. A second answer to it leaves the workflow as it is."""
        asker = run.asking[0]
        assert asker.pause
        step = next(n for n, each in enumerate(run.history) if any(t is asker for t in each.tasks))
        pause = Pause(step, asker.node, asker.pause.value, recorded(answer), asker.pause)
        request, log = self.requests[asker.pause.id], self.log
        still_open = wait_for(log.context.get_pending_request_info_events())
        is_first = self.writes_back and still_open.get(asker.pause.id) is request
        following = replace(self, writes_back=is_first, pauses=(*self.pauses, pause))
        with nullcontext() if is_first else Memory(log.workflow, log).restored():
            if not is_first:
                self.at_pause.restore()
            responses = {asker.pause.id: _as_response(answer, request.data)}
            return wait_for(following.go(responses=responses))

    def fork(self, run: Run, step: int, changes: Values) -> Run:
        raise AGENT_FRAMEWORK.refusal("forks")

    async def _run_within_limit(self, start: Values) -> None:
        log, inside = self.log, self.log.workflow._runner
        own_limit, inside._max_iterations = inside._max_iterations, self.limit
        log.writes_back, was_cut_short = self.writes_back, True
        try:
            with suppress(Exception):  # The log has it.
                await watched(log, lambda: log.workflow.run(**start, **self.options))
            was_cut_short = log.is_at_limit and self.limit < own_limit
        finally:
            inside._max_iterations = own_limit
            if was_cut_short:  # The messages that stayed behind would block every later run.
                await log.context.drain_messages()


def _as_response(answer: Any, request: Any) -> Any:
    """An agent that asks whether a tool may run can be answered with True or False."""
    is_approval = isinstance(request, Content) and request.type == "function_approval_request"
    if is_approval and isinstance(answer, bool):
        return request.to_function_approval_response(approved=answer)
    return answer
