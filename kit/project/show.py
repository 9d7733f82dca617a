"""`kit show`: write one page for a saved run, a thread or a database."""

import sys
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, NamedTuple

from kit.project.factories import compiled
from kit.project.importing import TargetError, failure_to_load, imported, names_a_graph
from kit.record.file.loading import load_run
from kit.record.run import Run
from kit.runners.many_threads import threads_in
from kit.runners.runner import UnsupportedVersion
from kit.runners.thread_source import is_sqlite_file
from kit.text.names import join_sentences
from kit.text.translation import tr, tr_plural
from kit.view.explorer.survey import survey
from kit.view.page.saved import page_file, save_page
from kit.view.page.turn import Turn
from kit.view.picture.result_line import describe_result

MOST_TURNS = 200  # Of a thread. Each turn's page lists the whole conversation.


class Request(NamedTuple):
    target: str
    app: str | None
    thread: str | None
    limits: dict[str, Any]  # The arguments `newest`, `since` and `until` of `survey`.


def show(request: Request, out: Path | None) -> list[str]:
    """Write the page, and return the lines to print. Without `out`, also open it."""
    try:
        name = Path(request.target.replace(":", "-")).stem or "page"
        file = page_file(out or Path(mkdtemp(prefix="whichway-"), f"{name}.html"))
        lines = _write(request, file)
    except OSError as error:
        raise TargetError(
            tr(
                "Cannot use {file}: {reason}. Check the path.",
                file=error.filename or out,
                reason=error.strerror,
            )
        ) from None
    except (ValueError, TypeError, UnsupportedVersion) as error:
        raise TargetError(str(error)) from None
    if out is None:
        webbrowser.open(file.resolve().as_uri())
    return [*lines, tr("Wrote {file}", file=file)]


def _write(request: Request, file: Path) -> list[str]:
    target, reference, thread, limits = request
    if "://" in target:  # The message does not repeat it, since it may hold a password.
        raise TargetError(
            tr(
                "kit show does not connect to a database server by itself. "
                "Name a graph that has the checkpointer, such as app.py:graph."
            )
        )
    if thread is not None and limits:
        raise TargetError(
            tr("--thread names one thread, so leave out --newest, --since and --until.")
        )
    path = Path(target).expanduser()
    is_graph = names_a_graph(target) and not path.is_file()
    if not (is_graph or is_sqlite_file(path)):
        run = _saved_run(path)
        if reference or thread is not None or limits:
            raise TargetError(
                tr(
                    "{file} is one saved run with its graph, so give no option but --out.",
                    file=path,
                )
            )
        return _write_turns([run], file)

    with _loaded(target if is_graph else None) as own, _loaded(reference) as app:
        subject = own if is_graph else path
        if thread is not None:
            return _write_turns(list(threads_in(subject, app).runs_of(thread)), file)
        result = survey(subject, app=app, **limits)
        result.save(file)
        return repr(result).splitlines()


def _saved_run(path: Path) -> Run:
    with path.open("rb") as file:
        start = file.read(1000)
    if b"{" not in start.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1]:
        cause = (
            tr("{file} is neither a saved run nor a SQLite database.", file=path)
            if start
            else tr("{file} is empty.", file=path)
        )
        fix = tr("Give a file that run.save or SqliteSaver wrote.")
        raise TargetError(join_sentences(cause, fix))
    return load_run(path)


def _write_turns(runs: list[Run], file: Path) -> list[str]:
    shown = runs[-MOST_TURNS:]
    save_page([Turn(describe_result(run), run) for run in shown], file)
    if len(shown) < len(runs):
        return [
            tr_plural(
                "The thread has {count:,} turn. The page has the last {most}.",
                "The thread has {count:,} turns. The page has the last {most}.",
                len(runs),
                most=MOST_TURNS,
            )
        ]
    return []


@contextmanager
def _loaded(reference: str | None) -> Iterator[object]:
    """The graph stays importable in the block, since its threads may name its classes."""
    with ExitStack() as stack:
        graph = None
        if reference is not None:
            try:
                with redirect_stdout(sys.stderr):
                    found = stack.enter_context(imported(reference, Path(), []))
                    graph = compiled(found, is_listed=False)
            except TargetError:
                raise
            except (Exception, SystemExit) as error:
                raise TargetError(failure_to_load(reference, Path(), error)) from None
        yield graph
