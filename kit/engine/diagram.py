"""The wiring as text: what `get_graph()` returns."""

from kit.engine.commands import END, START
from kit.engine.wiring import Edge, Wiring

_ASCII = {"static": "--->", "barrier": "===>", "conditional": "-.->", "command": "...>"}
_MERMAID = {"static": "-->", "barrier": "==>", "conditional": "-.->", "command": "-.->"}


class Diagram:
    """A graph's declared nodes and edges."""

    def __init__(self, wiring: Wiring) -> None:
        self.nodes = [*wiring.nodes, END]
        self.edges = wiring.edges

    def draw_ascii(self) -> str:
        """One line for each edge, under the node that it leaves."""
        width = max(map(len, self.nodes))
        lines = []
        for node in self.nodes[:-1]:
            arrows = [_arrow(edge) for edge in self.edges if edge.source == node] or [""]
            for place, arrow in enumerate(arrows):
                lines.append(f"{'' if place else node:{width}} {arrow}".rstrip())
        return "\n".join(lines)

    def draw_mermaid(self) -> str:
        """A Mermaid flowchart. Nodes get made-up ids, since a name such as `end` would break it."""
        ids = {name: f"n{place}" for place, name in enumerate(self.nodes)}
        lines = ["flowchart TD"]
        for name, node_id in ids.items():
            shape = "([{}])" if name in (START, END) else "[{}]"
            lines.append(f"    {node_id}{shape.format(mermaid_text(name))}")
        for source, target, kind, label in self.edges:
            caption = f"|{mermaid_text(label)}|" if label else ""
            lines.append(f"    {ids[source]} {_MERMAID[kind]}{caption} {ids[target]}")
        return "\n".join(lines)


def mermaid_text(text: str) -> str:
    """Text that Mermaid shows as it is: quoted, with every sign written as an entity."""
    escaped = "".join(c if c.isalnum() or c == " " else f"#{ord(c)};" for c in text)
    return f'"{escaped or " "}"'


def _arrow(edge: Edge) -> str:
    return f"{_ASCII[edge.kind]} {edge.target}" + (f"  ({edge.label})" if edge.label else "")
