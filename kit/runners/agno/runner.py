"""The runner for a workflow of Agno."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from agno.workflow import Workflow

from kit.concurrency.callers_loop import wait_for
from kit.record.run import Run
from kit.record.secrets import secret_settings
from kit.record.snapshot import snapshot
from kit.record.steps import Pause
from kit.record.stored import Values
from kit.record.wiring import Wiring
from kit.runners.agno.calls import listen
from kit.runners.agno.internals import require_private_names
from kit.runners.agno.parts import needs_arun, read_workflow
from kit.runners.agno.pauses import answered, prepare_log
from kit.runners.agno.run_log import RunLog
from kit.runners.agno.sessions import saved_session, use_private_db
from kit.runners.agno.visit import Shared
from kit.runners.agno.watch import watched_workflow, whole_run
from kit.runners.agno.wiring import most_steps, wiring_of
from kit.runners.frameworks import AGNO
from kit.runners.runner import Settings
from kit.text.limits import require_count
from kit.text.names import join_names
from kit.text.translation import tr

_RUN_OPTIONS = (
    "additional_data",
    "session_state",
    "session_id",
    "user_id",
    "dependencies",
    "metadata",
    "audio",
    "images",
    "videos",
    "files",
)


class WorkflowRunner:
    """Implements `Runner`. With `write_back`, a run is stored in the workflow's database."""

    framework = AGNO
    input_class = None
    has_thread = writes_to_thread = False

    def __init__(self, graph: Workflow, settings: Settings) -> None:
        require_private_names()
        self._root, self._writes_back = read_workflow(graph), settings.write_back
        self._options = dict(settings.config or {})
        self._is_async = bool(self._options.pop("arun", needs_arun(self._root)))
        if settings.context is not None or not (
            callable(graph.steps) or self._options.keys() <= {*_RUN_OPTIONS}
        ):
            raise TypeError(
                tr(
                    "A workflow of Agno takes no context, and its config may hold only 'arun' and "
                    "these arguments of its run method: {options}.",
                    options=join_names(_RUN_OPTIONS),
                )
            )
        if graph.agent is not None:
            raise TypeError(
                tr(
                    "A WorkflowAgent decides whether the steps run at all, and the kit cannot "
                    "record that. Build the workflow without `agent` to look at its steps."
                )
            )
        self.wiring, self.max_steps = wiring_of(self._root), most_steps(self._root)

    @staticmethod
    def describe(graph: Workflow) -> Wiring:
        require_private_names()
        return wiring_of(read_workflow(graph))

    def run(self, input: Any, max_steps: int | None = None, after: Run | None = None) -> Run:
        """Agno has no step limit, so there is none here unless a lower one is asked for."""
        limit = self.max_steps if max_steps is None else require_count("max_steps", max_steps)
        own, workflow, options = self._root.given, watched_workflow(self._root), self._options
        if not self._writes_back:
            options = snapshot(options)  # Agno writes into the session state that it is given.
            session_id = options.get("session_id") or own.session_id
            use_private_db(workflow, saved_session(own, session_id))
        shared = Shared(secrets={*secret_settings(options, own.dependencies)})
        log = RunLog(self._root, self.wiring, input, shared)
        log.limit = limit if limit < self.max_steps else None
        execution = Execution(workflow, log, self._is_async, self._writes_back)
        run = execution.go("run", input=input, **options)
        if self._writes_back and own.db is not None:  # The next run continues the session.
            own.id, own.session_id = workflow.id, workflow.session_id
        return run

    def saved_turns(self, *, required: bool = False) -> list[Run]:
        return []

    def thresholds(self, key: str) -> Iterable[float]:
        return ()


@dataclass(frozen=True)
class Execution:
    """Runs a workflow until it ends or pauses. It also implements `Continuation`, for that Run."""

    workflow: Any
    log: RunLog
    is_async: bool
    writes_back: bool
    pauses: tuple[Pause, ...] = ()
    result: Any = None  # What Agno returned at the pause.
    session: Any = None  # As it was saved then.
    answers: list[Any] = field(default_factory=list)  # Those that the pause has had so far.

    def go(self, method: str, **arguments: Any) -> Run:
        listen()
        log, known = self.log, len(self.log.visits)
        log.shared.writes_back = self.writes_back
        start = getattr(self.workflow, f"a{method}" if self.is_async else method)
        try:
            result = self._call(start, arguments)
        except Exception as error:
            if len(log.visits) == known and not (log.last.failure and log.last.earlier):
                raise ValueError(tr("Agno refused to run: {error}", error=error)) from error
            return log.as_run(None, error, pauses=self.pauses, continuation=self)
        session = saved_session(self.workflow, result.session_id) if result.is_paused else None
        following = replace(self, result=result, session=session, answers=[])
        return log.as_run(result, None, pauses=self.pauses, continuation=following)

    def resume(self, run: Run, answer: Any) -> Run:
        """Only the first answer to a pause reaches the user's database."""
        if self.workflow.db is None:
            raise ValueError(
                tr(
                    "Agno continues a paused run from the workflow's database, and this workflow "
                    "has none. Give it one, such as db=InMemoryDb(), and run it again."
                )
            )
        result, log, asker = answered(self.result, answer), self.log.copy(), self.log.last
        assert asker.pause
        pause = Pause(asker.step, asker.node.name, asker.pause.value, snapshot(answer), asker.pause)
        prepare_log(log, result, answer)
        workflow, writes_back = watched_workflow(log.root), self.writes_back and not self.answers
        workflow.id, workflow.session_id = self.workflow.id, self.workflow.session_id
        if not writes_back:
            use_private_db(workflow, self.session)
        self.answers.append(answer)
        following = Execution(workflow, log, self.is_async, writes_back, (*self.pauses, pause))
        return following.go("continue_run", run_response=result)

    def fork(self, run: Run, step: int, changes: Values) -> Run:
        raise AGNO.refusal("forks")

    def _call(self, start: Any, arguments: Values) -> Any:
        async def awaited() -> Any:
            with whole_run(self.log) as ending:
                ending.value = await start(stream=False, **arguments)
            return ending.value

        if self.is_async:
            return wait_for(awaited())
        with whole_run(self.log) as ending:
            ending.value = start(stream=False, **arguments)
        return ending.value
