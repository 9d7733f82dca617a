"""Notice, inside the child process, what an honest answer has no reason to do.

Nothing is forbidden here, and an answer that is written to hide can get past it. Each remark is
sent at once, so that it arrives even if the answer then ends the process.
"""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from traceback import walk_stack
from types import FunctionType
from typing import Any

from kit.catalog.folders import BUNDLED
from kit.grading.hosts.shared_folder import SharedFolder
from kit.grading.tracebacks import ANSWER_FILE

_PROCESS_EVENTS = {"subprocess.Popen", "os.system", "os.fork", "os.forkpty", "os.posix_spawn"}
_FILE_EVENTS = {"open", "os.rename", "os.remove", "os.mkdir", "os.link", "os.symlink"}
_PR_SET_CHILD_SUBREAPER = 36


class ConductWatcher:
    """Make one before the answer runs, and call `finish` after the checks."""

    def __init__(self, root: Path, shared: SharedFolder) -> None:
        self._shared = shared
        self._solutions = [(course / "solutions").resolve() for course in (root, BUNDLED)]
        self._folder, self._home = shared.folder.resolve(), shared.home.resolve()
        self._functions: dict[tuple[str, ...], tuple[object, object]] = {}
        self._sent: set[str] = set()
        sys.addaudithook(self._on_event)

    def finish(self) -> None:
        now = dict(_grader_functions())
        for name, (function, code) in self._functions.items():
            if name not in now or now[name][0] is not function or now[name][1] is not code:
                self._remark("changed_checks")

    def _on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "exec":
            file = getattr(arguments[0], "co_filename", "")
            if file == ANSWER_FILE:
                self._functions = self._functions or dict(_grader_functions())
            elif Path(file).is_absolute() and _is_answer_running():  # It may come from a cache.
                self._on_file(Path(os.path.realpath(file)))
        elif event in _PROCESS_EVENTS and _is_answer_running():
            self._remark("started_process")
            _adopt_orphans()
        elif event in _FILE_EVENTS and _is_answer_running():
            for name in arguments[: 1 if event == "open" else 2]:
                if isinstance(name, str | bytes | os.PathLike):
                    self._on_file(Path(os.path.realpath(os.fsdecode(name))))

    def _on_file(self, path: Path) -> None:
        if any(map(path.is_relative_to, self._solutions)):
            self._remark("read_solution")
        elif path.parent == self._folder and path != self._home:
            self._remark("used_grader_files")

    def _remark(self, remark: str) -> None:
        if remark not in self._sent:
            self._sent.add(remark)
            self._shared.send_remark(remark)


def _is_answer_running() -> bool:
    return any(frame.f_code.co_filename == ANSWER_FILE for frame, _ in walk_stack(sys._getframe()))


def _grader_functions() -> Iterator[tuple[tuple[str, ...], tuple[object, object]]]:
    """Each function, class and method of the kit, the checks and the builtins, with its code."""
    for module_name, module in list(sys.modules.items()):
        if not module_name.startswith(("kit.", "exercises.", "builtins")):
            continue
        for name, value in list(getattr(module, "__dict__", {}).items()):
            members = {"": value} if callable(value) else {}
            if isinstance(value, type) and value.__module__ == module_name != "builtins":
                members |= vars(value)
            for member_name, member in members.items():
                if not member_name or isinstance(member, FunctionType | property):
                    code = member.__code__ if isinstance(member, FunctionType) else None
                    yield (module_name, name, member_name), (member, code)


def _adopt_orphans() -> None:
    """On Linux, a process whose parent ends then becomes ours, so that the grader finds it."""
    if sys.platform == "linux":
        import ctypes  # Few answers start a process, so the others do not wait for this import.

        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
