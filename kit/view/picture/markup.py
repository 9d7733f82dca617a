"""Build SVG and HTML as trees, so that a learner's text can never become markup."""

import re
from importlib.resources import files
from unicodedata import east_asian_width
from xml.etree.ElementTree import Element, tostring

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def tag(name: str, classes: str = "", /, *inside: Element | str, **attributes: object) -> Element:
    """An element that holds elements or one text. `data_id=` stands for `data-id=`."""
    element = Element(name, {"class": classes} if classes else {})
    for key, value in attributes.items():
        element.set(
            key.replace("_", "-"), format_number(value) if type(value) is float else str(value)
        )
    for child in inside:
        if isinstance(child, str):
            element.text = child
        else:
            element.append(child)
    return element


def to_markup(element: Element) -> str:
    return _NOT_IN_XML.sub(" ", tostring(element, encoding="unicode"))


def format_number(value: float) -> str:
    return f"{value:z.1f}".removesuffix(".0")


def text_width(text: str, size: float) -> float:
    """A generous guess for a sans-serif font. Measuring would differ from machine to machine."""
    return size * sum(map(_width_in_ems, text))


def _width_in_ems(character: str) -> float:
    if east_asian_width(character) in "WF" or character in "→…":
        return 1.0
    if character in "iljtfrI.,:;'|!() ":
        return 0.33
    if character in "mwMW@%":
        return 0.9
    return 0.7 if character.isupper() else 0.58


def read_web_files(*names: str) -> str:
    """The named files, joined. `cards/quiz.css` is `quiz.css` in `cards/web`."""
    paths = (files("kit.view") / name.replace("/", "/web/") for name in names)
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)
