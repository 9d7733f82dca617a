"""Ask Graphviz where each part of an outline goes.

Graphviz is given sizes and no text. So it never looks for a font, which is slow, prints warnings
and gives a different picture on each machine.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from math import dist
from time import monotonic
from typing import Any

from kit.diagram.outline import Arrow, Box, Outline, Shape, walk
from kit.text.names import END, START
from kit.text.translation import current_language, tr
from kit.text.values import one_line
from kit.view.picture.dot import Attributes, digraph
from kit.view.picture.geometry import Curve, Direction, Layout, Point, Rect
from kit.view.picture.placing import KEEPS_DEADLINES, NoPicture, place
from kit.view.picture.text_width import text_width

MOST_NODES = 150
MOST_EDGES = 300
MOST_SECONDS = 2.6
WIDEST = 860  # Left to right, a wider picture would shrink too much in a notebook's column.

_POINTS_PER_INCH = 72
# In a picture from left to right, a label is above its edge. The extra space above the label shows
# that it does not belong to the next edge.
_HEADROOM = {"LR": 14, "TB": 0}

# Graphviz needs minutes to curve many long edges around each other, and no time for straight ones.
_ALWAYS_QUICK_EDGES = 40
_MOST_CURVED_PIXELS = 75_000  # The length of all edges together.
_STRAIGHT = {"splines": "line", "nslimit": "0.2", "mclimit": "0.01"}


def caption_of(part: Shape | Box | Arrow) -> str:
    """Return the text that is drawn on a part. A subgraph's START and END have none."""
    if isinstance(part, Shape):
        is_subgraph_terminal = len(part.address) > 1 and part.name in (START, END)
        return "" if is_subgraph_terminal else _shortened(part.label)
    return one_line(part.title, 40) if isinstance(part, Box) else one_line(part.edge.label, 32)


def _shortened(name: str) -> str:
    """Cut a long name in the middle. The hooks of one middleware differ only at the end."""
    return one_line(name if len(name) <= 28 else f"{name[:14]}…{name[-13:]}", 28)


def lay_out(outline: Outline, direction: Direction | None = None) -> Layout:
    """Place every part of an outline within MOST_SECONDS, or raise NoPicture.

    Without a `direction`, the picture goes from left to right if that fits a notebook, and
    otherwise in the direction in which it is narrower.
    """
    known = _known_layouts(outline, current_language())
    if direction not in known:
        try:
            layout = _best_layout(outline, direction)
            known[direction] = known[layout.direction] = layout
        except NoPicture as refusal:
            known[direction] = str(refusal)
    if isinstance(found := known[direction], str):
        raise NoPicture(found)
    return found


@lru_cache(maxsize=64)
def _known_layouts(outline: Outline, _language: str) -> dict[Direction | None, Layout | str]:
    """An outline's layouts so far. Refusals are kept too, so that nobody waits for one twice."""
    return {}


def _best_layout(outline: Outline, direction: Direction | None) -> Layout:
    """A large graph gets straight edges first, and curved ones if there is time for them."""
    _check_size(outline)
    is_large = len(outline.arrows) > _ALWAYS_QUICK_EDGES
    deadline = monotonic() + MOST_SECONDS if is_large else None
    layout = _layout(outline, direction or "LR", deadline, straight=is_large)
    with suppress(NoPicture):
        if direction is None and layout.width > WIDEST:
            upright = _layout(outline, "TB", deadline, straight=is_large)
            layout = min(upright, layout, key=lambda each: each.width)
        length = sum(dist(curve.points[0], curve.tip) for curve in layout.curves.values())
        if is_large and KEEPS_DEADLINES and length <= _MOST_CURVED_PIXELS:
            layout = _layout(outline, layout.direction, deadline, straight=False)
    return layout


def _layout(
    outline: Outline, direction: Direction, deadline: float | None, *, straight: bool
) -> Layout:
    has_long_heads = any(each.sends or each.edge.kind == "barrier" for each in outline.arrows)
    gap = "0.6" if has_long_heads else "0.45"
    graph = digraph(
        outline,
        partial(_size_attributes, direction),
        rankdir=direction,
        nodesep="0.45",
        ranksep=gap,
        **(_STRAIGHT if straight else {}),
    )
    for tail, head in _invisible_edges(outline):
        graph.edge(tail, head, style="invis")
    return _parse_layout(json.loads(place(graph.source, deadline)), outline, direction)


def _invisible_edges(outline: Outline) -> Iterator[tuple[str, str]]:
    """Yield edges that place each node with no way in after a node with undeclared routes."""
    shapes = [part for part in walk(outline.members) if isinstance(part, Shape)]
    entered = {arrow.head for arrow in outline.arrows}
    open_nodes = {shape.address[:-1]: shape.id for shape in reversed(shapes) if shape.is_open}
    for shape in shapes:
        open_node = open_nodes.get(shape.address[:-1], shape.id)
        if shape.id not in entered and shape.id != open_node and shape.name != START:
            yield open_node, shape.id


def _check_size(outline: Outline) -> None:
    shapes = [part for part in walk(outline.members) if isinstance(part, Shape)]
    nodes = sum(shape.name not in (START, END) for shape in shapes)
    if nodes > MOST_NODES or len(outline.arrows) > MOST_EDGES:
        raise NoPicture(
            tr(
                "This graph has {nodes} nodes and {edges} edges, and a picture holds at most "
                "{most_nodes} and {most_edges}. Draw a part of it, or export draw(graph).dot.",
                nodes=nodes,
                edges=len(outline.arrows),
                most_nodes=MOST_NODES,
                most_edges=MOST_EDGES,
            )
        )


def _size_attributes(direction: Direction, part: Shape | Box | Arrow) -> Attributes:
    """Return the Graphviz attributes that reserve room for a part and its caption."""
    caption = caption_of(part)
    if isinstance(part, Box):
        return {"label": _blank_label(text_width(caption, 12) + 16, 14), "margin": "14"}
    if isinstance(part, Arrow):
        label = (
            {"label": _blank_label(text_width(caption, 12) + 8, 16 + _HEADROOM[direction])}
            if caption
            else {}
        )
        return {"id": part.id, "weight": "4" if part.within else "1", **label}
    if part.name not in (START, END) and not part.is_join:
        shape, width, height = "box", max(80, text_width(caption, 14) + 30), 38
    else:
        shape, width, height = ("box", 56, 26) if caption else ("circle", 12, 12)
    inches = {"width": str(width / _POINTS_PER_INCH), "height": str(height / _POINTS_PER_INCH)}
    return {"label": "", "shape": shape, "fixedsize": "true", **inches}


def _blank_label(width: float, height: int) -> str:
    """Return a Graphviz label that has this size and no text."""
    size = f'fixedsize="true" width="{width:.0f}" height="{height}"'
    return f'<<table border="0" {size}><tr><td></td></tr></table>>'


def _parse_layout(placed: dict[str, Any], outline: Outline, direction: Direction) -> Layout:
    """Turn Graphviz's JSON output into a Layout."""
    _, _, width, height = map(float, placed["bb"].split(","))

    def point(text: str) -> Point:
        x, y = text.split(",")[-2:]
        return float(x), height - float(y)  # In Graphviz, y grows upwards.

    rects = {}
    for part in placed["objects"]:
        if part["name"].startswith("cluster_"):
            left, bottom, right, top = map(float, part["bb"].split(","))
            rect = Rect(left, height - top, right - left, top - bottom)
            rects[part["name"].removeprefix("cluster_")] = rect
        elif "pos" in part:
            x, y = point(part["pos"])
            across, down = (float(part[side]) * _POINTS_PER_INCH for side in ("width", "height"))
            rects[part["name"]] = Rect(x - across / 2, y - down / 2, across, down)

    curves = {}
    for edge in (edge for edge in placed.get("edges", []) if edge.get("id")):
        tip, *points = map(point, edge["pos"].split())
        label = None
        if "lp" in edge:
            x, y = point(edge["lp"])
            label = x, y + _HEADROOM[direction] / 2
        curves[edge["id"]] = Curve(points, tip, label)
    return Layout(outline, direction, width, height, rects, curves)
