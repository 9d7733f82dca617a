"""The command that deploy/jupyterhub_config.py gives to each learner's server, without a hub."""

import runpy
import subprocess
import sys

import pytest
from traitlets.config import Config

from tests.course.test_hub import CONFIG
from tests.course.tiny import write, write_notebook


@pytest.mark.skipif(sys.platform == "win32", reason="JupyterHub does not run there.")
def test_the_hub_makes_workspaces_of_the_chosen_course(tmp_path, monkeypatch):
    course = tmp_path / "my course"
    write_notebook(course / "notebooks/20_own.ipynb", "# Own")
    monkeypatch.setenv("WHICHWAY_COURSE", str(course))
    config = runpy.run_path(str(CONFIG), {"get_config": Config})["c"]
    assert config.JupyterHub.bind_url == "http://127.0.0.1:8000"
    spawner = config.Spawner
    for program in ["kit", "jupyterhub-singleuser"]:
        write(tmp_path / program, '#!/bin/sh\nprintf "%s\\n" "$@"')
        (tmp_path / program).chmod(0o755)
    shell, flag, script, _, *arguments = spawner.cmd
    command = [shell, flag, script, tmp_path, *arguments, "--flag"]
    printed = subprocess.check_output(command, encoding="utf-8").splitlines()
    assert printed[2:] == ["--course", str(course), "--flag"]
    assert spawner.default_url == "/lab/tree/20_own.ipynb"
