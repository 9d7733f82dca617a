"""Build SVG and HTML as trees, so that a learner's text can never become markup."""

import re
from xml.etree.ElementTree import Element, tostring

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def tag(name: str, classes: str = "", /, *inside: Element | str, **attributes: object) -> Element:
    """Build an element that holds other elements or one text. `data_id=` sets `data-id`."""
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
    """Write an element as text. A character that XML forbids becomes a space."""
    return _NOT_IN_XML.sub(" ", tostring(element, encoding="unicode"))


def format_number(value: float) -> str:
    """Write a coordinate with at most one decimal."""
    return f"{value:z.1f}".removesuffix(".0")
