"""Where a node is in a graph that has subgraphs."""

from collections.abc import Iterable

Address = tuple[str, ...]  # The names of the subgraphs around a node, and then its own name.


def format_address(names: Iterable[str]) -> str:
    """Write an address as one text, such as `billing/review`."""
    return "/".join(names)
