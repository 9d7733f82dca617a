"""What there is to draw of a graph, and its forms as text: Mermaid and ASCII."""
