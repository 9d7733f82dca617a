"""Draw the small labels on a node, called pills: its step numbers, its count and its flags."""

from functools import lru_cache
from xml.etree.ElementTree import Element

from kit.text.translation import tr_plural
from kit.view.picture.geometry import Point, Rect
from kit.view.picture.markup import tag, to_markup
from kit.view.picture.shapes import rectangle
from kit.view.picture.text_width import text_width

Pill = tuple[str, str]  # A CSS class and a text.
# What a pill should not cover, the most important kind first.
Covers = tuple[tuple[Rect, ...], ...]

_HEIGHT = 17


def visit_pills(visits: list[str], restarts: int) -> tuple[Pill, ...]:
    """Return a pill with the steps in which a node ran, and a count if it ran or started again."""
    labels = list(dict.fromkeys(visits))
    steps = ", ".join(labels[:4])
    if len(labels) > 3 or len(steps) > 9:
        steps = f"{labels[0]} … {labels[-1]}"
    if restarts:
        # Translators: how often a node was started. It is a badge, so keep it short.
        starts = tr_plural("{count} start", "{count} starts", len(visits) + restarts)
        return ("ww-steps", steps), ("ww-count", starts)
    return (("ww-steps", steps), ("ww-count", f"×{len(visits)}"))[: len(visits)]


@lru_cache(maxsize=4096)
def badges(
    node: str,
    rect: Rect,
    arrow_ends: tuple[Point, ...],
    neighbours: Covers,
    visit_labels: tuple[Pill, ...],
    flags: tuple[Pill, ...],
) -> str:
    """Return the SVG of a node's pills.

    `visit_labels` go on the node's border, away from `arrow_ends` and from the `neighbours`.
    `flags` go under the node, or where they hide no name.
    """
    flags, flag_places = _place_flags(flags, rect, neighbours[:2]) if flags else ((), [])
    widths = [_width(pill) for pill in visit_labels]
    choices = [*_rows_on(rect, widths, is_bottom_free=not flags), _column_on(rect, widths)]
    in_the_way = (neighbours[0], tuple(flag_places), *neighbours[1:])
    places = min(choices, key=lambda choice: _hidden_by(choice, arrow_ends, in_the_way))
    places += flag_places
    pills = list(map(_draw_pill, [*visit_labels, *flags], places))
    return to_markup(tag("g", "", *pills, data_for=node)) if pills else ""


def _rows_on(rect: Rect, widths: list[float], *, is_bottom_free: bool) -> list[list[Rect]]:
    """List the ways to put pills side by side on a node's border, the best one first."""
    (x, y), width = rect.centre, sum(widths)
    columns = (rect.x - 6, x - width / 2, rect.x + rect.width + 6 - width)
    corners = [(left, rect.y - 10) for left in columns]
    corners.append((rect.x + 8 - width, y - _HEIGHT / 2))
    corners += [(left, rect.y + rect.height - 7) for left in columns if is_bottom_free]
    return [
        [Rect(left + sum(widths[:at]), top, each, _HEIGHT) for at, each in enumerate(widths)]
        for left, top in corners
    ]


def _column_on(rect: Rect, widths: list[float]) -> list[Rect]:
    """Stack pills on a node's top left corner, which is free even beside a self-loop."""
    top = rect.y + 7 - len(widths) * _HEIGHT
    return [
        Rect(rect.x + 10 - width, top + row * _HEIGHT, width, _HEIGHT)
        for row, width in enumerate(widths)
    ]


def _place_flags(
    flags: tuple[Pill, ...], rect: Rect, texts: Covers
) -> tuple[tuple[Pill, ...], list[Rect]]:
    """Where every place hides a name, a finding shrinks to its sign. Its card has the code."""
    signs = tuple(
        dict.fromkeys((kind, "!" if kind == "ww-finding" else text) for kind, text in flags)
    )
    for pills in (flags, signs, signs[:1]):
        stacks = _stacks_around(rect, list(map(_width, pills)))
        best = min(stacks, key=lambda stack: _hidden_by(stack, (), texts))
        if not _hidden_by(best, (), texts)[0]:
            break
    return pills, best


def _stacks_around(rect: Rect, widths: list[float]) -> list[list[Rect]]:
    """List the ways to stack flags: under a node or above it, in the middle or from a corner."""
    height = len(widths) * (_HEIGHT + 1)
    return [
        [
            Rect(rect.x + (rect.width - width) * side, top + row * (_HEIGHT + 1), width, _HEIGHT)
            for row, width in enumerate(widths)
        ]
        for top in (rect.y + rect.height - 5, rect.y + 6 - height)
        for side in (0.5, 0, 1)
    ]


def _hidden_by(places: list[Rect], arrow_ends: tuple[Point, ...], covers: Covers) -> list[int]:
    """Count what pills here would cover: each kind in `covers`, and then the ends of arrows."""
    counts = [sum(any(place.is_near(one) for place in places) for one in kind) for kind in covers]
    ends = (Rect(x, y, 0, 0) for x, y in arrow_ends)
    return [*counts, sum(any(place.is_near(end, 4.5) for place in places) for end in ends)]


def _width(pill: Pill) -> float:
    return max(_HEIGHT, text_width(pill[1], 10.5) + 11)


def _draw_pill(pill: Pill, place: Rect) -> Element:
    label = tag("text", "", pill[1], x=place.centre[0], y=place.y + 12.2)
    return tag("g", f"ww-pill {pill[0]}", rectangle(place, _HEIGHT / 2), label)
