"""The temporary folder through which the grader and its child process exchange files."""

import json
import os
import time
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from kit.catalog.files import write_atomically
from kit.grading.cases import NEXT_INPUT
from kit.grading.causes import Cause
from kit.grading.verdict import Evidence, Verdict

_PRINTED_BYTES = 1500


class SharedFolder:
    """The grader sends the answer. The child sends heartbeats, and then the verdict."""

    def __init__(self, folder: str) -> None:
        self.folder = Path(folder)
        self.ready = Path(folder, "ready")  # The child has imported what the exercise needs.
        self.home = Path(folder, "home")  # Where the answer runs, and may leave files.
        self._answer = Path(folder, "answer.py")
        self.output = Path(folder, "output.txt")
        self.verdict = Path(folder, "verdict.json")
        self._heartbeat = Path(folder, "heartbeat.json")

    def send_answer(self, source: str) -> None:
        write_atomically(self._answer, source.encode(), durable=False)

    def wait_for_answer(self) -> str:
        while not self._answer.exists():
            time.sleep(0.002)
        return self._answer.read_text(encoding="utf-8")

    def send_verdict(self, verdict: Verdict) -> None:
        write_atomically(self.verdict, json.dumps(asdict(verdict)).encode(), durable=False)

    def send_heartbeat(self, evidence: Evidence) -> None:
        """Say which input and which line the answer is on, in case it has to be stopped."""
        write_atomically(self._heartbeat, json.dumps(asdict(evidence)).encode(), durable=False)

    def read_verdict(self) -> Verdict:
        fields = json.loads(self.verdict.read_bytes())
        fields["coded_cause"] = Cause(**fields["coded_cause"])
        fields["evidence"] = Evidence(**fields["evidence"])
        return Verdict(**fields)

    def read_heartbeat(self) -> Evidence:
        """The last heartbeat, unless it is so old that the answer may be on another input."""
        with suppress(FileNotFoundError):
            if time.time() - self._heartbeat.stat().st_mtime < 1:
                return Evidence(**json.loads(self._heartbeat.read_bytes()))
        return Evidence()

    def read_printed(self) -> str:
        """The end of what the answer printed for its last input."""
        with self.output.open("rb") as output:
            output.seek(max(0, output.seek(0, os.SEEK_END) - _PRINTED_BYTES))
            text = output.read().decode("utf-8", errors="replace")
        return text.rpartition(NEXT_INPUT)[2].strip()
