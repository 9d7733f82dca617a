"""Read a card as a browser would."""

from xml.etree.ElementTree import fromstring


def page_of(card):
    return fromstring(card._repr_html_().partition("</style>")[2])


def visible(element):
    """The text that shows while the folds inside this element are shut."""
    if element.get("hidden"):
        return ""
    parts = [element.text or ""]
    for child in element:
        parts += [visible(child[0] if child.tag == "details" else child), child.tail or ""]
    return "".join(parts)
