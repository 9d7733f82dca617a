"""Draw the legend under a picture. It explains only the symbols that the picture uses."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from kit.diagram.outline import Box, Outline, Shape, walk
from kit.text.translation import tr
from kit.view.picture import shapes
from kit.view.picture.geometry import Curve, Rect
from kit.view.picture.markup import format_number, tag
from kit.view.picture.text_width import text_width

ROW = 20
_SAMPLE_CURVE = Curve([(0, 0), (8, 0), (14, 0), (22, 0)], (31, 0), None)
_SAMPLE_NODE = Rect(8, -7, 20, 12)


def legend(outline: Outline, width: float) -> list[Element]:
    """Return the rows of the legend, each centred in `width`."""
    rows: list[list[tuple[Element, float]]] = [[]]
    for label, sample in _entries(outline):
        room = 36 + text_width(label, 11) + 16
        if sum(taken for _, taken in rows[-1]) + room > width:
            rows.append([])
        rows[-1].append((tag("g", "", sample, tag("text", "ww-key", label, x=36, y=3.8)), room))
    return [_centred(row, width) for row in rows if row]


def _centred(row: list[tuple[Element, float]], width: float) -> Element:
    x = (width + 16 - sum(room for _, room in row)) / 2
    for entry, room in row:
        entry.set("transform", f"translate({format_number(x)})")
        x += room
    return tag("g", "ww-legend", *(entry for entry, _ in row))


def _entries(outline: Outline) -> Iterator[tuple[str, Element]]:
    """Yield a label and a small drawing for each symbol that the outline uses."""
    kinds = {arrow.edge.kind for arrow in outline.arrows}
    words = outline.words
    labels = {"static": words.static, "conditional": words.conditional, "command": words.command}
    if kinds != {"static"}:
        for kind, label in labels.items():
            if kind in kinds:
                yield label, tag("g", f"ww-{kind}", *shapes.line(_SAMPLE_CURVE))
    if "barrier" in kinds:
        yield words.barrier, tag("g", "", *shapes.line(_SAMPLE_CURVE, is_barrier=True))
    if any(arrow.sends for arrow in outline.arrows):
        yield "Send", tag("g", "ww-send", *shapes.line(_SAMPLE_CURVE, sends=True))

    parts = [part.node if isinstance(part, Box) else part for part in walk(outline.members)]
    nodes: list[Shape] = [part for part in parts if part]
    if any(node.is_worker for node in nodes):
        yield tr("workers"), tag("g", "", *shapes.stack(_SAMPLE_NODE._replace(x=6), 3, 2))
    if any(node.is_deferred for node in nodes):
        yield tr("deferred"), tag("g", "ww-deferred", shapes.rectangle(_SAMPLE_NODE, 3))
    if any(node.is_open for node in nodes):
        yield tr("ways out not declared"), shapes.question_mark(23, 0)
