"""Start the child process for one answer: a new Python, or on Linux a fork, which is quicker."""

import atexit
import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import gettempdir
from threading import Lock

import psutil

from kit.catalog.folders import PACKAGE
from kit.grading.hosts.shared_folder import SharedFolder
from kit.text.translation import LANGUAGE_VARIABLE, current_language, tr

# What Python needs in order to start. Any other variable might hold a secret.
_INHERITED = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONPYCACHEPREFIX")
_HOMES = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP")

_servers: dict[tuple[str, ...], subprocess.Popen[str]] = {}  # By the modules that they imported.
_servers_lock = Lock()


def start_child(
    arguments: list[str], shared: SharedFolder, modules: tuple[str, ...]
) -> psutil.Process:
    """Start `kit.grading.hosts.child` in a session of its own. It will import `modules`."""
    # Windows cannot fork, and on macOS the system's libraries may crash after a fork.
    if sys.platform == "linux":
        return _fork(arguments, shared, modules)
    with shared.output.open("wb") as output:
        return psutil.Popen(
            [sys.executable, "-P", "-m", "kit.grading.hosts.child", *arguments],
            cwd=shared.home,
            env=_environment(shared.home),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,  # One signal then reaches all that it starts. Not on Windows.
        )


def _fork(arguments: list[str], shared: SharedFolder, modules: tuple[str, ...]) -> psutil.Process:
    shared.output.touch()
    request = {
        "arguments": arguments,
        "folder": str(shared.home),
        "environment": _environment(shared.home),
        "output": str(shared.output),
    }
    with _servers_lock:
        if modules not in _servers or _servers[modules].poll() is not None:
            _servers[modules] = _start_server(modules)
        server = _servers[modules]
        assert server.stdin and server.stdout
        try:
            print(json.dumps(request), file=server.stdin, flush=True)
            return psutil.Process(int(server.stdout.readline()))
        except BaseException as error:
            _stop(_servers.pop(modules))  # A reply that nobody read would go to the next request.
            if isinstance(error, ValueError | psutil.Error):
                raise OSError(0, tr("its process stopped")) from None
            raise


def _start_server(modules: tuple[str, ...]) -> subprocess.Popen[str]:
    server = subprocess.Popen(
        [sys.executable, "-P", "-m", "kit.grading.hosts.fork_server", *modules],
        cwd=gettempdir(),
        env=_environment(Path(gettempdir())),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        encoding="utf-8",
        start_new_session=True,
    )
    atexit.register(_stop, server)
    return server


def _stop(server: subprocess.Popen[str]) -> None:
    with server:  # This closes its pipes and waits for it.
        server.kill()


def _environment(home: Path) -> dict[str, str]:
    imports = [entry for entry in [*sys.path, str(PACKAGE.parent)] if Path(entry).is_absolute()]
    return {
        **{name: os.environ[name] for name in _INHERITED if name in os.environ},
        **dict.fromkeys(_HOMES, str(home)),
        "PYTHONPATH": os.pathsep.join(imports),
        LANGUAGE_VARIABLE: current_language(),
        "PYTHONUTF8": "1",
        "PYTHONHASHSEED": "0",  # Sets keep one order, so one answer gets one verdict.
        "PYTHONBREAKPOINT": "0",
        "AGNO_TELEMETRY": "false",
    }
