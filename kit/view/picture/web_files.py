"""Read the stylesheets that each package keeps in its folder `web`."""

from importlib.resources import files


def read_web_files(*names: str) -> str:
    """The named files, joined. `cards/quiz.css` is `quiz.css` in `cards/web`."""
    paths = (files("kit.view") / name.replace("/", "/web/") for name in names)
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)
