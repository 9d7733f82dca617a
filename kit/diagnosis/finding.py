"""A finding, and the way that its message names nodes and routers."""

from collections.abc import Iterable
from dataclasses import dataclass

from kit.engine.commands import END, START
from kit.engine.wiring import Router


@dataclass(frozen=True)
class Finding:
    """Something that LangGraph would pass over in silence, with its fix."""

    code: str
    node: str
    message: str
    within: tuple[str, ...] = ()  # The subgraph nodes around it, outermost first.

    def __str__(self) -> str:
        return f"{self.code} at {' / '.join(map(plain, [*self.within, self.node]))}: {self.message}"


class Findings(list[Finding]):
    """A list that a notebook shows as cards."""


def plain(node: str) -> str:
    """A node's name as a lesson writes it."""
    return {START: "START", END: "END"}.get(node, node)


def quoted(node: object) -> str:
    """A node's name as code writes it."""
    return plain(str(node)) if node in (START, END) else repr(node)


def joined(words: Iterable[str], conjunction: str = "and") -> str:
    """`a, b and c`."""
    *rest, last = words
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def names(nodes: Iterable[str], conjunction: str = "and") -> str:
    """`'a', 'b' and END`, each once."""
    return joined(map(quoted, dict.fromkeys(nodes)), conjunction)


def actor(node: str, router: Router | None) -> str:
    """The subject of a sentence about a node or its router."""
    return f"The router after {quoted(node)}" if router else quoted(node)
