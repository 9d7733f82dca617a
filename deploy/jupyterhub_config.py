"""A class on JupyterHub: `jupyterhub -f jupyterhub_config.py`.

Install the hub and Whichway, with its extra `langgraph`, where every learner can read them.
They must share one environment.
"""

import sysconfig

from kit.catalog.course import read_course
from kit.course.lab import JUPYTER_ARGS, start_url

c = get_config()  # noqa: F821

# Accounts of this machine that may log in. Any other authenticator works as well.
c.Authenticator.allowed_users = {"student1", "student2"}

# At each start, `kit init` runs as the learner in their home folder. The first time it makes
# their workspace; later it brings new lessons. If it refuses, they still get to their files.
scripts = sysconfig.get_path("scripts")
start = '"$0/kit" init ~/whichway-course; exec "$0/jupyterhub-singleuser" "$@"'
c.Spawner.cmd = ["sh", "-c", start, scripts]
c.Spawner.args = JUPYTER_ARGS
c.Spawner.notebook_dir = "~/whichway-course"
c.Spawner.default_url = start_url(read_course())
c.Spawner.http_timeout = 120  # A whole class logs in at once.
