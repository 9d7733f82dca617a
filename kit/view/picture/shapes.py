"""Draw one node, box or arrow as SVG. Colours and line styles are in web/picture.css."""

from math import dist
from xml.etree.ElementTree import Element

from kit.diagram.outline import Arrow, Box, Shape
from kit.record.address import format_address
from kit.text.names import END, START
from kit.view.picture.geometry import Curve, Point, Rect
from kit.view.picture.layout import caption_of
from kit.view.picture.markup import format_number, tag
from kit.view.picture.result_line import edge_text


def node(shape: Shape, rect: Rect) -> Element:
    is_terminal = shape.name in (START, END) or shape.is_join
    x, y = rect.centre
    inside = _frame(shape, rect, rect.height / 2 if is_terminal else 8)
    if caption := caption_of(shape):
        inside.append(tag("text", "", caption, x=x, y=y + (3.7 if is_terminal else 4.8)))
        if caption != shape.label:
            inside.append(tag("title", "", shape.name))
    return _group(shape, "ww-terminal" if is_terminal else "", inside)


def box(part: Box, rect: Rect) -> Element:
    """Draw the frame around a subgraph or a group of nodes."""
    if part.node:
        return _group(part.node, "ww-box", _frame(part.node, rect, 12))
    return tag("g", "ww-box", rectangle(rect, 12), data_box=part.title)


def title(part: Box, rect: Rect) -> Element:
    """Draw a box's title. It is separate from the box, so that arrows pass under it."""
    return tag("text", "ww-title", caption_of(part), x=rect.x + 12, y=rect.y + 19)


def _group(shape: Shape, kind: str, inside: list[Element]) -> Element:
    """Wrap a node's drawing in the element by which the page finds and lights it."""
    kinds = ["ww-node", kind, "ww-deferred" * shape.is_deferred, "ww-worker" * shape.is_worker]
    classes = " ".join(filter(None, kinds))
    return tag("g", classes, *inside, data_id=shape.id, data_node=format_address(shape.address))


def _frame(shape: Shape, rect: Rect, radius: float) -> list[Element]:
    frame = stack(rect, radius, 3) if shape.is_worker else [rectangle(rect, radius)]
    if shape.is_open:
        frame.append(question_mark(rect.x + rect.width - 1, rect.y + rect.height - 1))
    if shape.decides:
        frame.append(diamond(rect.x + rect.width, rect.centre[1]))
    return frame


def rectangle(rect: Rect, radius: float, classes: str = "") -> Element:
    return tag("rect", classes, **rect._asdict(), rx=radius)


def stack(rect: Rect, radius: float, shift: float) -> list[Element]:
    """Draw three overlapping rectangles, the symbol for a node that Send runs many times."""
    places = [rect._replace(x=rect.x + by, y=rect.y + by) for by in (2 * shift, shift, 0)]
    return [rectangle(place, radius) for place in places]


def diamond(x: float, y: float) -> Element:
    """Draw the symbol for a block that decides."""
    turn = f"translate({format_number(x)} {format_number(y)}) rotate(45)"
    return tag("g", "", rectangle(Rect(-6, -6, 12, 12), 1), transform=turn)


def question_mark(x: float, y: float) -> Element:
    """Draw the symbol for a node whose routes are not declared."""
    circle = tag("circle", "", cx=x, cy=y, r=7)
    return tag("g", "ww-open", circle, tag("text", "", "?", x=x, y=y + 3.6))


def arrow(part: Arrow, curve: Curve) -> Element:
    edge = part.edge
    inside = line(curve, is_barrier=edge.kind == "barrier", sends=part.sends)
    if curve.label:
        x, y = curve.label
        inside.append(tag("text", "", caption_of(part), x=x, y=y + 1.5))
        if caption_of(part) != edge.label:
            inside.append(tag("title", "", edge_text(edge)))
    return tag(
        "g",
        f"ww-edge ww-{edge.kind}" + " ww-send" * (part.sends and edge.kind != "send"),
        *inside,
        data_id=part.id,
        data_source=format_address((*part.within, edge.source)),
        data_target=format_address((*part.within, edge.target)),
    )


def line(curve: Curve, *, is_barrier: bool = False, sends: bool = False) -> list[Element]:
    """Draw a curve and its head. A Send has two heads, and a barrier has a bar."""
    start, *rest = curve.points
    (x, y), end = curve.tip, curve.points[-1]
    length = dist(end, curve.tip) or 1
    dx, dy = (x - end[0]) / length, (y - end[1]) / length

    def polygon(*corners: Point) -> str:
        """Write a polygon. Each corner is (distance behind the tip, distance to the side)."""
        points = [(x - back * dx - side * dy, y - back * dy + side * dx) for back, side in corners]
        return f"M{_format_points(points)}Z"

    head = polygon((1, 0), (10, 4.5), (10, -4.5))
    if sends:
        head += polygon((8, 0), (17, 4.5), (17, -4.5))
    if is_barrier:
        head += polygon((12, 8), (15, 8), (15, -8), (12, -8))
    return [
        tag("path", "ww-line", d=f"M{_format_points([start])}C{_format_points(rest)}"),
        tag("path", "ww-head", d=head),
    ]


def _format_points(points: list[Point]) -> str:
    return " ".join(f"{format_number(x)},{format_number(y)}" for x, y in points)
