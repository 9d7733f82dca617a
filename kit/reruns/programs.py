"""Stop a rerun whose code starts a program. An audit hook would slow the whole process for good."""

import os
import subprocess
import sys
from multiprocessing.process import BaseProcess
from traceback import walk_stack
from typing import Any

from kit.reruns.active import ActiveRerun
from kit.reruns.diverting import divert
from kit.rules.running import running_task
from kit.text.names import join_sentences
from kit.text.translation import tr, tr_later

_STARTS = ["system", "fork", "forkpty", "execv", "execve", "spawnv", "spawnve", "startfile"]
# These parts of Python run a program only to learn about the machine, often during an import.
_ONLY_ASKING = {"platform", "ctypes.util", "uuid"}

_BY_NODE = tr_later("The node {node!r} tried to start a program, so the rerun was stopped.")
_BY_THREAD = tr_later("A thread of the app tried to start a program, so the rerun was stopped.")
_ADVICE = tr_later(
    "A rerun can answer only models and tools. Start it in a tool, and record again."
)


def guard_programs() -> None:
    for name in [*_STARTS, "posix_spawn", "posix_spawnp"]:
        divert(os, name, _start)
    divert(subprocess.Popen, "__init__", _start)
    divert(BaseProcess, "start", _start)


def _start(rerun: ActiveRerun, original: Any, /, *arguments: Any, **options: Any) -> Any:
    callers = (frame.f_globals.get("__name__") for frame, _ in walk_stack(sys._getframe()))
    if not _ONLY_ASKING.isdisjoint(callers):
        return original(*arguments, **options)
    task = running_task()
    sentence = _BY_NODE if task else _BY_THREAD
    return rerun.stop(join_sentences(tr(sentence, node=task and task.call_log.node), tr(_ADVICE)))
