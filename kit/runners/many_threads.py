"""Where a survey gets its threads: from a checkpointer, a SQLite file, or runs that are at hand."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from os import PathLike
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, cast

from kit.record.run import Run
from kit.record.wiring import Wiring
from kit.runners.frameworks import LANGGRAPH, framework_of, not_a_graph, wrong_subject
from kit.runners.thread_source import Listing, ThreadSource
from kit.text.translation import tr, tr_later


class GivenRuns:
    """Runs that name the same thread belong together. Any other run is a thread of its own."""

    def __init__(self, runs: Iterable[Any], wiring: Wiring | None) -> None:
        self._threads: dict[str, list[Run]] = {}
        every = [run for each in runs for run in (each if isinstance(each, list) else [each])]
        for number, run in enumerate(every, 1):
            if not isinstance(run, Run):
                refusal = tr_later("survey takes runs, not a {kind}.")
                raise wrong_subject(run, refusal, tr("Pass what observe or load_run returned."))
            self._threads.setdefault(run.thread or f"run {number}", []).append(run)
        whole = [run for run in every if not run.wiring.is_partial]
        newest = max(whole, key=lambda run: run.started_at or 0, default=None)
        self.wiring = wiring or (newest.wiring if newest else None)

    def opened(self) -> AbstractContextManager[object]:
        return nullcontext()

    def listing(self) -> list[Listing]:
        times = {id: [run.started_at or 0 for run in runs] for id, runs in self._threads.items()}
        return [Listing(id, min(each), max(each)) for id, each in times.items()]

    def runs_of(self, thread: str) -> Sequence[Run]:
        if thread not in self._threads:
            raise ValueError(tr("There is no thread {thread!r} among these runs.", thread=thread))
        return self._threads[thread]


def threads_in(subject: object, app: object = None) -> ThreadSource:
    """`app` is the graph that wrote the threads, if `subject` is not that graph itself."""
    if app is None and framework_of(subject):
        app = subject
    framework = framework_of(app)
    if app is not None and not framework:
        raise not_a_graph(app, "app")
    if isinstance(subject, Run | Iterable) and not isinstance(subject, str | bytes | dict):
        runs = [subject] if isinstance(subject, Run) else subject
        return GivenRuns(runs, framework.describe(app) if framework else None)

    is_file = isinstance(subject, str | PathLike)
    if not (is_file or framework_of(subject) or hasattr(subject, "get_tuple")):
        refusal = tr_later(
            "survey takes a compiled graph, a checkpointer, the path of a SQLite file, or runs, "
            "not a {kind}."
        )
        raise wrong_subject(subject, refusal, tr("Pass builder.compile(checkpointer=...)."))
    framework = framework or LANGGRAPH
    framework.require("threads")
    try:
        database = resolve_name(framework.database)
    except ModuleNotFoundError as error:
        raise ValueError(
            tr(
                "Reading saved threads needs the package {name}. Install it with: pip install "
                "'whichway[langgraph]'",
                name=error.name,
            )
        ) from None

    if isinstance(subject, str | PathLike):
        source = database.in_file(Path(subject).expanduser(), app)
    else:
        source = database.of_checkpointer(None if subject is app else subject, app)
    return cast(ThreadSource, source)
