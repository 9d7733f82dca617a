"""The temporary folder through which the grader and its child process exchange files."""

import json
import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, TypeVar

from kit.catalog.files import write_atomically
from kit.grading.cases import PRINTED_LENGTH, printed_for_last_input
from kit.grading.verdict import REMARKS, Evidence, Verdict
from kit.text.translation import tr

T = TypeVar("T")

_MOST_MESSAGE_BYTES = 1_000_000
_LEAST_ROOM_BYTES = 1_000_000


class SharedFolder:
    """The grader sends the answer. The child sends heartbeats, and then the verdict.

    The answer can write here too, so the grader checks everything that it reads.
    """

    def __init__(self, folder: str) -> None:
        self.folder = Path(folder)
        self.ready = Path(folder, "ready")  # The child has imported what the exercise needs.
        self.home = Path(folder, "home")  # Where the answer runs, and may leave files.
        self._answer = Path(folder, "answer.py")
        self.output = Path(folder, "output.txt")
        self.verdict = Path(folder, "verdict.json")
        self.remarks = Path(folder, "remarks")  # Holds an empty file for each one.
        self.run = Path(folder, "run.json")  # If the grader makes it, the child saves a run there.
        self._heartbeat = Path(folder, "heartbeat.json")
        # The child removes this if it cannot write. Even a full disk allows that.
        self._writable = Path(folder, "writable")

    def prepare(self) -> None:
        self.home.mkdir()
        self.remarks.mkdir()
        self._writable.touch()

    def require_room(self) -> None:
        """Raise an OSError if the disk is full, or was when the child had its verdict."""
        with TemporaryFile(dir=self.folder.parent) as probe:
            probe.write(bytes(_LEAST_ROOM_BYTES))
        if not self._writable.exists():
            raise OSError(0, tr("it could not write to the temporary folder"))

    def send_answer(self, source: str) -> None:
        write_atomically(self._answer, source.encode(), durable=False)

    def wait_for_answer(self) -> str:
        while not self._answer.exists():
            time.sleep(0.002)
        return self._answer.read_text(encoding="utf-8")

    def send_verdict(self, verdict: Verdict) -> None:
        if verdict.evidence.run and self.run.exists():
            with suppress(Exception):  # The verdict matters more than its picture.
                verdict.evidence.run.save(self.run)
        verdict = replace(verdict, evidence=replace(verdict.evidence, run=None))
        try:
            write_atomically(self.verdict, json.dumps(asdict(verdict)).encode(), durable=False)
        except OSError:
            self._writable.unlink()
            raise

    def send_heartbeat(self, evidence: Evidence) -> None:
        """Say which input and which line the answer is on, in case it has to be stopped."""
        write_atomically(self._heartbeat, json.dumps(asdict(evidence)).encode(), durable=False)

    def send_remark(self, remark: str) -> None:
        with suppress(OSError):
            (self.remarks / remark).touch()

    def read_remarks(self) -> tuple[str, ...]:
        return tuple(remark for remark in REMARKS if (self.remarks / remark).exists())

    def read_verdict(self) -> Verdict | None:
        """The verdict, or None if the file holds anything else."""
        with suppress(OSError, ValueError, KeyError):
            verdict = _read(self.verdict, Verdict)
            _ = verdict.cause, verdict.coded_cause.id  # These raise for a made-up cause.
            return verdict
        return None

    def read_run(self, most_bytes: int) -> object:
        with suppress(OSError, ValueError):
            if 0 < self.run.stat().st_size <= most_bytes:
                from kit.record.file.loading import load_run  # The child only sends.

                return load_run(self.run)
        return None

    def read_heartbeat(self) -> Evidence:
        """The last heartbeat, unless it is so old that the answer may be on another input."""
        with suppress(OSError, ValueError):
            if time.time() - self._heartbeat.stat().st_mtime < 1:
                return _read(self._heartbeat, Evidence)
        return Evidence()

    def read_printed(self) -> str:
        """The end of what the answer printed for its last input."""
        if not self.output.is_file():
            return ""
        with self.output.open("rb") as output:
            output.seek(max(0, output.seek(0, os.SEEK_END) - PRINTED_LENGTH))
            text = output.read().decode("utf-8", errors="replace")
        return printed_for_last_input(text)


def _read(file: Path, kind: Callable[..., T]) -> T:
    if not file.is_file() or file.stat().st_size > _MOST_MESSAGE_BYTES:  # A pipe would never end.
        raise ValueError(f"{file.name} was not written by the grader.")
    try:
        message: T = _adapter(kind).validate_python(json.loads(file.read_bytes()))
    except RecursionError:
        raise ValueError(f"{file.name} is nested too deeply.") from None
    return message


@cache
def _adapter(kind: Any) -> Any:
    from pydantic import TypeAdapter  # The child only sends, and must start quickly.

    return TypeAdapter(kind)
