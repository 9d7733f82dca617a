"""Let the page read and store the choices of predictions, also while no kernel runs.

The page's half is jupyter/extensions/whichway/activate.js.
"""

import json
import os
from pathlib import Path
from typing import Any

from jupyter_server.auth.decorator import authorized
from jupyter_server.base.handlers import APIHandler
from jupyter_server.utils import url_path_join
from tornado.web import HTTPError, authenticated

from kit.grading.choices import Choice, read_choices, record_choice, store_of
from kit.text.translation import tr


class ChoicesHandler(APIHandler):
    """`whichway/choices?notebook=PATH` stands for the choices of that notebook's workspace."""

    auth_resource = "contents"

    @authenticated
    @authorized
    def get(self) -> None:
        choices, _ = read_choices(self._folder())  # The progress board tells of the faults.
        self.finish(json.dumps([choice.model_dump() for choice in choices]))

    @authenticated
    @authorized
    def post(self) -> None:
        try:
            choice = Choice.model_validate_json(self.request.body)
        except ValueError:
            raise HTTPError(400, "Send a `question` and an `option`, both as text.") from None
        folder = self._folder()
        try:
            record_choice(folder, choice)
        except OSError:
            fix = tr("Make {folder} a folder you can write to.", folder=store_of(folder))
            raise HTTPError(500, "%s", fix) from None
        self.finish("{}")

    def _folder(self) -> Path:
        root = Path(self.contents_manager.root_dir)
        folder = Path(os.path.normpath(root / self.get_argument("notebook"))).parent
        if not (folder.is_relative_to(root) and folder.is_dir()):
            raise HTTPError(404, tr("The folder of this notebook is not on the server."))
        return folder


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    address = url_path_join(server.base_url, "whichway/choices")
    server.web_app.add_handlers(".*$", [(address, ChoicesHandler)])
