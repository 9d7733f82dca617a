"""Estimate how wide a text is when it is drawn, and break it into lines that fit."""

import re

from kit.text.terminal import columns

_RANGES = "\u2e80-\u9fff\uff00-\uffef"  # Chinese and Japanese, with their punctuation.
CHINESE = f"[{_RANGES}]"
# What stays on one line: a word or one Chinese character, with the marks before and after it.
_UNBROKEN = re.compile(
    rf"[（“《]*(?:{CHINESE}|[^\s{_RANGES}“]{{1,30}}|\S)[，。、：；！？）”》]*\s*"
)


def text_width(text: str, size: float) -> float:
    """Estimate a text's width in pixels, a little too wide, for a sans-serif font.

    A real measurement would differ from machine to machine.
    """
    return size * sum(map(_width_in_ems, text))


def wrap_text(text: str, size: float, width: float) -> list[str]:
    """Break a text into lines of at most `width` pixels. Chinese has no spaces to break at."""
    lines: list[str] = []
    for piece in _UNBROKEN.findall(" ".join(text.split())):
        if lines and text_width((lines[-1] + piece).rstrip(), size) <= width:
            lines[-1] += piece
        else:
            lines.append(piece)
    return [line.rstrip() for line in lines]


def _width_in_ems(character: str) -> float:
    if columns(character) == 2 or character in "→…“”":
        return 1.0
    if character in "iljtfrI.,:;'|!() ":
        return 0.33
    if character in "mwMW@%":
        return 0.9
    return 0.7 if character.isupper() else 0.58
