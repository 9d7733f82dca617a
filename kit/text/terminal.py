"""Line up text that is shown in a font of fixed width."""

from unicodedata import east_asian_width


def columns(text: str) -> int:
    """The width of a text, in which a Chinese character takes two columns."""
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)
