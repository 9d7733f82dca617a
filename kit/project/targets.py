"""Diagnose what the argument of `kit diagnose` names."""

import json
import sys
from collections.abc import Mapping
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import Any, NamedTuple

from kit.api import diagnose
from kit.diagnosis.finding import Finding
from kit.project.factories import compiled
from kit.project.importing import TargetError, failure_to_load, imported, names_a_graph
from kit.record.failure import Failure
from kit.record.file.loading import load_run
from kit.runners.runner import UnsupportedVersion
from kit.runners.thread_source import is_sqlite_file
from kit.text.names import join_sentences
from kit.text.translation import tr

_MANIFEST = "langgraph.json"
_MOST_MANIFEST_BYTES = 1_000_000


class Diagnosis(NamedTuple):
    """The findings of one graph or run, or the reason why it could not be diagnosed."""

    name: str
    findings: list[Finding]  # Notices too.
    error: str | None = None
    failure: Failure | None = None  # What stopped the run, if it failed.
    # For a database: the ids of the threads that have each finding, and what else is to be said.
    threads: Mapping[Finding, list[str]] = {}
    remarks: tuple[str, ...] = ()


def diagnose_target(target: str) -> list[Diagnosis]:
    """One Diagnosis for each graph of a langgraph.json, or just one for any other target."""
    path = Path(target)
    try:
        if names_a_graph(target):
            return [_diagnose_graph(target, target, Path(), None)]
        path = path / _MANIFEST if path.is_dir() else path
        if is_sqlite_file(path):
            return [_diagnose_database(target, path)]
        if (manifest := _manifest_in(path)) is None:
            run = load_run(path)
            return [Diagnosis(target, diagnose(run, notices=True), failure=run.failure)]
        graphs, dependencies = _graphs_in(manifest, path), _dependencies_in(manifest, path)
        return [_diagnose_graph(*graph, path.parent, dependencies) for graph in graphs.items()]
    except OSError as error:
        cause = tr("Cannot read {file}: {reason}.", file=path, reason=error.strerror)
        fix = tr("Give app.py:graph, package.module:graph, a langgraph.json or a saved run.")
        return [Diagnosis(target, [], join_sentences(cause, fix))]
    except ValueError as error:
        return [Diagnosis(target, [], str(error))]


def _diagnose_database(name: str, path: Path) -> Diagnosis:
    from kit.view.explorer.survey import survey  # It is slow to import.

    result = survey(path)
    if result.unreadable and not result.threads:
        reason = next(iter(result.unreadable.values()))
        cause = tr("No thread of {file} could be read.", file=path)
        return Diagnosis(name, [], join_sentences(cause, reason))
    groups = result.findings + result.notices
    threads = {group.finding: list(group.threads) for group in groups if group.finding}
    counts = {
        tr("Threads that were read: {count:,}."): len(result.threads),
        tr("Threads that could not be read: {count:,}."): len(result.unreadable),
        tr("Turns that failed: {count:,}."): result.outcomes["failed"],
    }
    remarks = [remark.format(count=count) for remark, count in counts.items() if count]
    remarks.append(
        tr("The graph itself was not checked. For the picture and the failures, use kit show.")
    )
    return Diagnosis(name, list(threads), threads=threads, remarks=tuple(remarks))


def _diagnose_graph(
    name: str, reference: str, root: Path, dependencies: list[Path] | None
) -> Diagnosis:
    """`dependencies` are those of the langgraph.json, or None if none lists this graph."""
    try:
        # What the app prints must not get into the report, which another program may read.
        with redirect_stdout(sys.stderr), imported(reference, root, dependencies or []) as found:
            graph = compiled(found, is_listed=dependencies is not None)
            try:
                return Diagnosis(name, diagnose(graph, notices=True))
            except TypeError as error:
                raise TargetError(str(error)) from error
    except (TargetError, UnsupportedVersion) as error:
        return Diagnosis(name, [], str(error))
    except (Exception, SystemExit) as error:
        return Diagnosis(name, [], failure_to_load(reference, root, error))


def _manifest_in(path: Path) -> Any:
    """The content of a langgraph.json, under that name or another. None for any other file."""
    content = None
    if path.stat().st_size <= _MOST_MANIFEST_BYTES:
        with suppress(ValueError, RecursionError):
            content = json.loads(path.read_bytes())
    if isinstance(content, dict) and ("graphs" in content or path.name == _MANIFEST):
        return content
    if path.name == _MANIFEST:
        raise TargetError(
            tr("{file} is not a JSON object of at most 1 MB. Check its syntax.", file=path)
        )
    return None


def _graphs_in(manifest: dict[str, Any], path: Path) -> dict[str, str]:
    graphs = manifest.get("graphs")
    if not graphs or not isinstance(graphs, dict):
        example = '"graphs": {"agent": "./app.py:graph"}'
        raise TargetError(tr("{file} lists no graph. Add {example}.", file=path, example=example))
    return {
        name: str(entry.get("path") if isinstance(entry, dict) else entry)
        for name, entry in graphs.items()
    }


def _dependencies_in(manifest: dict[str, Any], path: Path) -> list[Path]:
    """The dependencies that are folders of the project, and not packages to install."""
    listed = manifest.get("dependencies")
    names = map(str, listed) if isinstance(listed, list) else ()
    return [path.parent / name for name in names if name.startswith(".")]
