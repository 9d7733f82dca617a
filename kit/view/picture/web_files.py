"""Read the stylesheets that each package keeps in its folder `web`."""

from importlib.resources import files


def read_web_files(*names: str) -> str:
    """Read files and join them. The name `cards/quiz.css` means `cards/web/quiz.css`."""
    paths = (files("kit.view") / name.replace("/", "/web/") for name in names)
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)
