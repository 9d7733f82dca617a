"""Write a wiring as plain text."""

from kit.record.wiring import Edge, Wiring
from kit.text.names import END

_ARROWS = {"static": "--->", "barrier": "===>", "conditional": "-.->", "command": "...>"}


def ascii_diagram(wiring: Wiring) -> str:
    """One line for each edge, under the node that it leaves."""
    width = max(map(len, [*wiring.nodes, END]))
    lines = []
    for name, node in wiring.nodes.items():
        arrows = [_arrow(edge) for edge in dict.fromkeys(node.ways_out)] or [""]
        for place, arrow in enumerate(arrows):
            lines.append(f"{'' if place else name:{width}} {arrow}".rstrip())
    return "\n".join(lines)


def _arrow(edge: Edge) -> str:
    return f"{_ARROWS[edge.kind]} {edge.target}" + (f"  ({edge.label})" if edge.label else "")
