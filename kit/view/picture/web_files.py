"""Read the stylesheets that each package keeps in its folder `web`."""

from importlib.resources import files
from xml.etree.ElementTree import Element

from kit.text.translation import ENGLISH, language_tag
from kit.view.picture.markup import to_markup


def read_web_files(*names: str) -> str:
    """Read files and join them. The name `cards/quiz.css` means `cards/web/quiz.css`."""
    paths = (files("kit.view") / name.replace("/", "/web/") for name in names)
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def styled_html(content: Element, *stylesheets: str) -> str:
    """An output with its own styles. A translated one also has its language, and fonts for it."""
    if language_tag() != ENGLISH:
        content.set("lang", language_tag())
        stylesheets += ("picture/languages.css",)
    return f"<style>{' '.join(read_web_files(*stylesheets).split())}</style>{to_markup(content)}"
