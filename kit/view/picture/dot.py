"""Write an outline in Graphviz's DOT language."""

from collections.abc import Callable, Iterable

import graphviz

from kit.diagram.outline import Arrow, Box, Outline, Shape
from kit.text.names import END, START

Attributes = dict[str, str]
Styler = Callable[[Shape | Box | Arrow], Attributes]

_LINES = {"static": "solid", "barrier": "bold", "command": "dotted"}


def digraph(outline: Outline, style: Styler, **attributes: str) -> graphviz.Digraph:
    """Build a Graphviz graph of the outline. `style` gives the attributes of each part."""
    graph = graphviz.Digraph(graph_attr=attributes)
    _add_members(graph, outline.members, style)
    for arrow in outline.arrows:
        graph.edge(arrow.tail, arrow.head, **style(arrow))
    for rank, terminal in (("source", outline.members[0]), ("sink", outline.members[-1])):
        with graph.subgraph(graph_attr={"rank": rank}) as alone:
            alone.node(terminal.id)
    return graph


def _add_members(graph: graphviz.Digraph, members: Iterable[Shape | Box], style: Styler) -> None:
    for member in members:
        if isinstance(member, Shape):
            graph.node(member.id, **style(member))
        else:
            with graph.subgraph(name=f"cluster_{member.id}", graph_attr=style(member)) as box:
                _add_members(box, member.members, style)


def dot_source(outline: Outline) -> str:
    """Return DOT text with labels and line styles, for other tools to draw."""
    return str(digraph(outline, _export_attributes).source)


def _export_attributes(part: Shape | Box | Arrow) -> Attributes:
    if isinstance(part, Box):
        return {"label": _escape(part.title), "style": "rounded"}
    if isinstance(part, Arrow):
        head = "normalnormal" if part.sends else "teenormal" if part.edge.kind == "barrier" else ""
        line = _LINES.get(part.edge.kind, "dashed")
        attributes = {"label": _escape(part.edge.label), "style": line, "arrowhead": head}
        return {key: value for key, value in attributes.items() if value}
    is_round = part.name in (START, END) or part.is_join
    box = "diamond" if part.decides else "box3d" if part.is_worker else "box"
    return {
        "label": _escape(part.label),
        "shape": "oval" if is_round else box,
        "style": "rounded,dashed" if part.is_deferred else "rounded",
    }


def _escape(text: str) -> str:
    # Graphviz reads entities even in a plain label.
    escaped: str = graphviz.escape(text.replace("&", "&amp;"))
    return escaped
