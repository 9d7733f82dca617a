"""Print what `kit diagnose` found, for a person or for a program."""

import json
import sys

from kit.diagnosis.finding import Finding, Level
from kit.project.targets import Diagnosis
from kit.record.failure import Failure
from kit.text.names import code_name, join_items, join_sentences
from kit.text.translation import tr, tr_plural
from kit.text.values import one_line

_MOST_CHARACTERS = 2000  # In one line. A message can name every node of a large loop.


def print_text(diagnoses: list[Diagnosis]) -> None:
    """One line for each finding. A name cannot start a new line or control the terminal."""
    for each in diagnoses:
        if each.error:
            line = f"{each.name}: {each.error}" if len(diagnoses) > 1 else each.error
            print(one_line(line, _MOST_CHARACTERS), file=sys.stderr)
            continue
        details = [_how_it_failed(each.failure)] if each.failure else []
        details += [_with_threads(finding, each) for finding in each.findings]
        details += each.remarks
        for line in [f"{each.name}: {_summary(each)}", *(f"  {line}" for line in details)]:
            print(one_line(line, _MOST_CHARACTERS))


def print_json(diagnoses: list[Diagnosis]) -> None:
    results = [
        {
            "name": each.name,
            "findings": [_as_data(found, each) for found in _of_level(each, "finding")],
            "notices": [_as_data(found, each) for found in _of_level(each, "notice")],
            "failure": each.failure and _how_it_failed(each.failure),
            "error": each.error,
        }
        for each in diagnoses
    ]
    print(json.dumps({"version": 1, "results": results}))


def exit_status(diagnoses: list[Diagnosis]) -> int:
    if any(each.error for each in diagnoses):
        return 2
    return 1 if any(_of_level(each, "finding") for each in diagnoses) else 0


def _of_level(diagnosis: Diagnosis, level: Level) -> list[Finding]:
    return [each for each in diagnosis.findings if each.level == level]


def _summary(diagnosis: Diagnosis) -> str:
    findings, notices = len(_of_level(diagnosis, "finding")), len(_of_level(diagnosis, "notice"))
    parts = [
        tr("the run failed") if diagnosis.failure else "",
        tr_plural("{count} finding", "{count} findings", findings)
        if findings
        else tr("no findings"),
        tr_plural("{count} notice", "{count} notices", notices) if notices else "",
    ]
    return join_items(filter(None, parts))


def _how_it_failed(failure: Failure) -> str:
    error = f"{failure.kind}: {failure.message}"
    if failure.node is None:
        return tr("The run stopped with {error}", error=error)
    if failure.router:
        return tr(
            "The router after {node} raised {error}", node=code_name(failure.node), error=error
        )
    return tr("{node} raised {error}", node=code_name(failure.node), error=error)


def _with_threads(finding: Finding, diagnosis: Diagnosis) -> str:
    if not (threads := diagnosis.threads.get(finding)):
        return str(finding)
    where = tr(
        "Threads with this: {count:,}, such as {thread!r}.", count=len(threads), thread=threads[0]
    )
    return join_sentences(str(finding), where)


def _as_data(finding: Finding, diagnosis: Diagnosis) -> dict[str, object]:
    data = {name: getattr(finding, name) for name in ("code", "node", "within", "step", "message")}
    return data | ({"threads": diagnosis.threads[finding]} if diagnosis.threads else {})
