"""Pack the files in `web` into one script and one stylesheet, which need no server."""

import json
from collections.abc import Mapping
from importlib.resources import files

from kit.view.picture.web_files import read_web_files

_FOLDER = files("kit.view.page") / "web"
_LOADER = "loader.js"
_STYLES = (
    "picture/palette picture/picture page/widget page/result page/dom page/steps page/why "
    "cards/findings page/calls page/timeline page/routes page/value page/conversation page/survey "
    "picture/languages"
)


def read_styles() -> str:
    return read_web_files(*(f"{name}.css" for name in _STYLES.split()))


def read_modules() -> dict[str, str]:
    """Return the source of each of the explorer's modules, by file name."""
    names = sorted(file.name for file in _FOLDER.iterdir() if file.name.endswith(".js"))
    return {name: _read(name) for name in names if name != _LOADER}


def bundle(sources: Mapping[str, str], entry: str) -> str:
    """Return one module that runs `entry`, and whose `render` calls that of `entry`.

    The text is also safe inside the `<script type="module">` element of an HTML file.
    """
    arguments = json.dumps([dict(sources), entry]).replace("<", r"\u003c")
    return (
        f"{_read(_LOADER)}\nconst entry = importModules(...{arguments});\n"
        "export default { render: async (view) => (await entry).default.render(view) };\n"
    )


def _read(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")
