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
    pills = []
    places = _places_on(rect, sum(map(_width, visit_labels)), is_bottom_free=not flags)
    x, y, _, _ = min(places, key=lambda place: _hidden_by(place, arrow_ends, neighbours))
    for pill in visit_labels:
        pills.append(_draw_pill(pill, x, y))
        x += _width(pill)
    for row, pill in enumerate(flags):
        y = rect.y + rect.height - 5 + row * (_HEIGHT + 1)
        pills.append(_draw_pill(pill, rect.centre[0] - _width(pill) / 2, y))
    return to_markup(tag("g", "", *pills, data_for=node)) if pills else ""


def _places_on(rect: Rect, width: float, *, is_bottom_free: bool) -> list[Rect]:
    """List the places on a node's border for pills of this width, the best one first."""
    x, y = rect.centre
    columns = (rect.x - 6, x - width / 2, rect.x + rect.width + 6 - width)
    corners = [(left, rect.y - 10) for left in columns]
    corners.append((rect.x + 8 - width, y - _HEIGHT / 2))
    corners += [(left, rect.y + rect.height - 7) for left in columns if is_bottom_free]
    return [Rect(*corner, width, _HEIGHT) for corner in corners]


def _hidden_by(
    place: Rect, arrow_ends: tuple[Point, ...], neighbours: tuple[Rect, ...]
) -> tuple[int, int]:
    """Count the other nodes, and then the ends of arrows, that a pill here would cover."""
    x, y = place.centre
    arrows = sum(abs(px - x) < place.width / 2 + 5 and abs(py - y) < 13 for px, py in arrow_ends)
    return sum(map(place.is_near, neighbours)), arrows


def _width(pill: Pill) -> float:
    return max(_HEIGHT, text_width(pill[1], 10.5) + 11)


def _draw_pill(pill: Pill, x: float, y: float) -> Element:
    place = Rect(x, y, _width(pill), _HEIGHT)
    label = tag("text", "", pill[1], x=place.centre[0], y=y + 12.2)
    return tag("g", f"ww-pill {pill[0]}", rectangle(place, _HEIGHT / 2), label)
