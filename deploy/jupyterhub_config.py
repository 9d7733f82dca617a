"""A class on JupyterHub: `jupyterhub -f jupyterhub_config.py`.

Install the hub and Whichway, with its extra `langgraph`, where every learner can read them.
They must share one environment. To teach a course of your own, set WHICHWAY_COURSE to a folder
that `kit release` wrote and that every learner can read. To start new workspaces in Chinese, set
WHICHWAY_LANG to zh.
"""

import os
import sysconfig
from pathlib import Path

from kit.catalog.course import read_course
from kit.catalog.folders import BUNDLED
from kit.course.lab import JUPYTER_ARGS, start_url
from kit.text.translation import LANGUAGE_VARIABLE, current_language

c = get_config()  # noqa: F821

# Passwords must not cross a network without TLS. Put an HTTPS proxy in front of this address, or
# set `ssl_cert` and `ssl_key` and change it to "https://:443".
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

# Accounts of this machine that may log in. Any other authenticator works as well.
c.Authenticator.allowed_users = {"student1", "student2"}

course = read_course(Path(os.environ.get("WHICHWAY_COURSE", BUNDLED)))

# At each start, `kit init` runs as the learner in their home folder. The first time it makes
# their workspace; later it brings new lessons. If it refuses, they still get to their files.
scripts = sysconfig.get_path("scripts")
start = '"$0/kit" init ~/whichway-course --course "$1"; shift; exec "$0/jupyterhub-singleuser" "$@"'
c.Spawner.cmd = ["sh", "-c", start, scripts, str(course.root)]
c.Spawner.environment = {LANGUAGE_VARIABLE: current_language()}
c.Spawner.args = JUPYTER_ARGS
c.Spawner.notebook_dir = "~/whichway-course"
c.Spawner.default_url = start_url(course)
c.Spawner.http_timeout = 120  # A whole class logs in at once.
