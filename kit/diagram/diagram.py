"""What `graph.get_graph()` returns."""

from kit.diagram.ascii import ascii_diagram
from kit.diagram.mermaid import mermaid
from kit.diagram.outline import outline_of
from kit.record.wiring import Wiring
from kit.text.names import END


class Diagram:
    """A graph's declared nodes and edges."""

    def __init__(self, wiring: Wiring) -> None:
        self.nodes = [*wiring.nodes, END]
        self.edges = wiring.edges
        self._wiring = wiring

    def draw_ascii(self) -> str:
        """One line for each edge, under the node that it leaves."""
        return ascii_diagram(self._wiring)

    def draw_mermaid(self) -> str:
        """A Mermaid flowchart, with subgraphs and blocks as boxes."""
        return mermaid(outline_of(self._wiring))
