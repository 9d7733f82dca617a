"""JupyterLab's settings for `kit lab` and for a hub. Jupyter runs this file when it starts."""

import os
from pathlib import Path

from kit.catalog.course import read_course
from kit.catalog.language import follow_workspace
from kit.course.lab import adjust_page, prepare_settings, start_url

c = get_config()  # type: ignore[name-defined]  # noqa: F821

if workspace := os.environ.get("JUPYTERHUB_ROOT_DIR"):  # `kit lab` has set the language already.
    follow_workspace(Path(workspace).expanduser())
settings = prepare_settings()

c.ServerApp.ip = "127.0.0.1"
c.ServerApp.allow_root = True
c.ServerApp.jpserver_extensions.update({"kit.course.saving": True, "kit.course.choices": True})
c.ServerApp.tornado_settings.update({"page_config_hook": adjust_page})
c.MappingKernelManager.kernel_manager_class = "kit.course.kernels.KitKernelManager"
c.LanguageServerManager.autodetect = False
c.LabApp.app_settings_dir = str(settings)
c.LabApp.default_url = start_url(read_course())
c.LabApp.extra_labextensions_path = [str(settings / "extensions")]
c.LabApp.news_url = None
c.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"
c.LabApp.extension_manager = "readonly"
