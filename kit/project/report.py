"""Print what `kit diagnose` found, for a person or for a program."""

import json
import sys

from kit.project.targets import Diagnosis
from kit.text.values import one_line

_MOST_CHARACTERS = 2000  # In one line. A message can name every node of a large loop.


def print_text(diagnoses: list[Diagnosis]) -> None:
    """One line for each finding. A name cannot start a new line or control the terminal."""
    for name, findings, error in diagnoses:
        if error:
            line = f"{name}: {error}" if len(diagnoses) > 1 else error
            print(one_line(line, _MOST_CHARACTERS), file=sys.stderr)
            continue
        count = {0: "no findings", 1: "1 finding"}.get(len(findings), f"{len(findings)} findings")
        for line in [f"{name}: {count}", *(f"  {finding}" for finding in findings)]:
            print(one_line(line, _MOST_CHARACTERS))


def print_json(diagnoses: list[Diagnosis]) -> None:
    results = [
        {
            "name": name,
            "findings": [
                {"code": f.code, "node": f.node, "within": f.within, "message": f.message}
                for f in findings
            ],
            "error": error,
        }
        for name, findings, error in diagnoses
    ]
    print(json.dumps({"version": 1, "results": results}))


def exit_status(diagnoses: list[Diagnosis]) -> int:
    if any(each.error for each in diagnoses):
        return 2
    return 1 if any(each.findings for each in diagnoses) else 0
