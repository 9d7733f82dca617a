"""Start JupyterLab on a workspace."""

from collections.abc import Sequence
from pathlib import Path

SETTINGS = Path(__file__).with_name("jupyter")

# The settings are in files, so that any flag of the learner's overrides them. A hub uses them too.
JUPYTER_ARGS = [f"--config={SETTINGS / 'config.json'}", f"--LabApp.app_settings_dir={SETTINGS}"]


def launch(workspace: Path, more_args: Sequence[str]) -> None:
    """Serve until the learner stops it."""
    from jupyterlab.labapp import LabApp  # Slow, and a hub wants only JUPYTER_ARGS.

    root_dir = f"--ServerApp.root_dir={workspace.resolve()}"
    LabApp.launch_instance([*JUPYTER_ARGS, root_dir, *more_args])  # type: ignore[no-untyped-call]
