"""The temporary folder through which the grader and its child talk."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from kit.grading.verdict import Verdict

# The child prints this before each input, so that the output for the last can be told apart.
NEXT_INPUT = "\x1e"


class SharedFolder:
    def __init__(self, folder: str) -> None:
        self.home = Path(folder, "home")  # Where the answer runs, and may leave files.
        self.answer = Path(folder, "answer.py")
        self.output = Path(folder, "output.txt")
        self.heartbeat = Path(folder, "heartbeat.json")  # For a child that has to be stopped.
        self.verdict = Path(folder, "verdict.json")

    def send(self, verdict: Verdict) -> None:
        post(self.verdict, asdict(verdict))


def post(file: Path, content: dict[str, Any]) -> None:
    """Put a file in place whole, since the grader may look at any moment."""
    draft = file.with_suffix(".part")
    draft.write_text(json.dumps(content), encoding="utf-8")
    draft.replace(file)
