"""A real `kit lab`, with Jupyter folders of its own."""

import json
import os
import shutil
import socket
import subprocess
import sys
import sysconfig
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

KIT = Path(sysconfig.get_path("scripts"), "kit.exe" if sys.platform == "win32" else "kit")
PATIENCE = 120  # Seconds. Only a failure waits this long, so it can allow for a busy machine.


@dataclass
class Server:
    url: str  # Ends with a slash.
    token: str
    workspace: Path
    log: Path
    pid: int
    settings: Path  # JupyterLab's user settings.

    def reset_settings(self):
        """Forget the last test's theme, and draw every cell, in view or not."""
        shutil.rmtree(self.settings, ignore_errors=True)
        tracker = self.settings / "@jupyterlab/notebook-extension/tracker.jupyterlab-settings"
        tracker.parent.mkdir(parents=True)
        tracker.write_text('{"windowingMode": "none"}', encoding="utf-8")


def jupyter_environment(home):
    """Keeps Jupyter and IPython away from the folders of whoever runs the tests."""
    names = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    home.mkdir(exist_ok=True)
    return {name: str(home / name.lower()) for name in names}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_for(condition, what, pause=0.05):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(pause)
    return result


@contextmanager
def running(command, log, **options):
    """Run a server, and end it and its children afterwards."""
    with log.open("wb") as output:
        process = psutil.Popen(
            command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, **options
        )
    try:
        yield process
    finally:
        if process.poll() is None:
            family = [process, *process.children(recursive=True)]
            process.terminate()
            psutil.wait_procs([process], timeout=15)
            for member in family:
                if member.is_running():
                    member.kill()


@contextmanager
def kit_lab(home, *jupyter_args, kit=KIT, options=(), environment=None):
    workspace = home / "我的 课程"
    log = home / "lab.log"
    inherited = {name: value for name, value in os.environ.items() if name != "WHICHWAY_PROGRESS"}
    env = inherited | jupyter_environment(home) | (environment or {})
    flags = ["--no-browser", f"--port={free_port()}", "--expose-app-in-browser", *jupyter_args]
    command = [kit, "lab", workspace, *options, "--", *flags]

    def started():
        text = log.read_text(encoding="utf-8", errors="replace")
        assert process.poll() is None, text
        return "Control-C" in text

    with running(command, log, env=env, cwd=home) as process:
        wait_for(started, "kit lab to start")
        runtime = Path(env["JUPYTER_RUNTIME_DIR"])
        wait_for(
            lambda: any(each.stat().st_size for each in runtime.glob("jpserver-*.json")), "its file"
        )
        [info_file] = runtime.glob("jpserver-*.json")
        info = json.loads(info_file.read_bytes())
        wait_for(lambda: listens(info["port"]), "its port")  # It says that it runs a little early.
        settings = Path(env["JUPYTER_CONFIG_DIR"], "lab", "user-settings")
        yield Server(info["url"], info["token"], workspace, log, info["pid"], settings)
