"""Draw a graph or a run as an SVG picture."""
