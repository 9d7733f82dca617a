"""JupyterLab's settings for `kit lab` and for a hub. Jupyter runs this file when it starts."""

from kit.catalog.course import read_course
from kit.course.lab import EXTENSION, start_url, without_jupyterlite

c = get_config()  # type: ignore[name-defined]  # noqa: F821

c.ServerApp.ip = "127.0.0.1"
c.ServerApp.allow_root = True
c.ServerApp.jpserver_extensions.update({"kit.course.saving": True, "kit.course.choices": True})
c.ServerApp.tornado_settings.update({"page_config_hook": without_jupyterlite})
c.MappingKernelManager.kernel_manager_class = "kit.course.kernels.KitKernelManager"
c.LanguageServerManager.autodetect = False
c.LabApp.default_url = start_url(read_course())
c.LabApp.extra_labextensions_path = [str(EXTENSION.parent)]
c.LabApp.news_url = None
c.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"
c.LabApp.extension_manager = "readonly"
