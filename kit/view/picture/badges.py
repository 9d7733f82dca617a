"""Draw the small labels on a node, called pills: its step numbers, its count and its flags."""

from functools import lru_cache
from xml.etree.ElementTree import Element

from kit.view.picture.geometry import Point, Rect
from kit.view.picture.markup import tag, to_markup
from kit.view.picture.shapes import rectangle
from kit.view.picture.text_width import text_width

Pill = tuple[str, str]  # A CSS class and a text.

_HEIGHT = 17


def visit_pills(visits: list[str]) -> tuple[Pill, ...]:
    """Return a pill with the steps in which a node ran, and a count if it ran again."""
    labels = list(dict.fromkeys(visits))
    steps = ", ".join(labels[:4])
    if len(labels) > 3 or len(steps) > 9:
        steps = f"{labels[0]} … {labels[-1]}"
    return (("ww-steps", steps), ("ww-count", f"×{len(visits)}"))[: len(visits)]


@lru_cache(maxsize=4096)
def badges(
    node: str,
    rect: Rect,
    arrow_ends: tuple[Point, ...],
    neighbours: tuple[Rect, ...],
    visit_labels: tuple[Pill, ...],
    flags: tuple[Pill, ...],
) -> str:
    """Return the SVG of a node's pills.

    `visit_labels` go on the node's border, away from `arrow_ends` and from the `neighbours`.
    `flags` go under the node.
    """
    widths = [_width(pill) for pill in visit_labels]
    choices = [*_rows_on(rect, widths, is_bottom_free=not flags), _column_on(rect, widths)]
    places = min(choices, key=lambda choice: _hidden_by(choice, arrow_ends, neighbours))
    for row, pill in enumerate(flags):
        y = rect.y + rect.height - 5 + row * (_HEIGHT + 1)
        places.append(Rect(rect.centre[0] - _width(pill) / 2, y, _width(pill), _HEIGHT))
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


def _hidden_by(
    places: list[Rect], arrow_ends: tuple[Point, ...], neighbours: tuple[Rect, ...]
) -> tuple[int, int]:
    """Count the other nodes, and then the ends of arrows, that pills here would cover."""
    nodes = sum(any(place.is_near(node) for place in places) for node in neighbours)
    ends = (Rect(x, y, 0, 0) for x, y in arrow_ends)
    return nodes, sum(any(place.is_near(end, 4.5) for place in places) for end in ends)


def _width(pill: Pill) -> float:
    return max(_HEIGHT, text_width(pill[1], 10.5) + 11)


def _draw_pill(pill: Pill, place: Rect) -> Element:
    label = tag("text", "", pill[1], x=place.centre[0], y=place.y + 12.2)
    return tag("g", f"ww-pill {pill[0]}", rectangle(place, _HEIGHT / 2), label)
