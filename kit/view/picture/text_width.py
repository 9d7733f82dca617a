"""Estimate how wide a text is when it is drawn."""

from unicodedata import east_asian_width


def text_width(text: str, size: float) -> float:
    """Estimate a text's width in pixels, a little too wide, for a sans-serif font.

    A real measurement would differ from machine to machine.
    """
    return size * sum(map(_width_in_ems, text))


def _width_in_ems(character: str) -> float:
    if east_asian_width(character) in "WF" or character in "→…":
        return 1.0
    if character in "iljtfrI.,:;'|!() ":
        return 0.33
    if character in "mwMW@%":
        return 0.9
    return 0.7 if character.isupper() else 0.58
