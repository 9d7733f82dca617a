"""A finding, and who its message is about."""

from dataclasses import dataclass

from kit.engine.wiring import Router
from kit.record.address import format_address
from kit.text.names import code_name, display_name


@dataclass(frozen=True)
class Finding:
    """Something that LangGraph would pass over in silence, with its fix."""

    code: str
    node: str
    message: str
    within: tuple[str, ...] = ()  # The subgraph nodes around it, outermost first.

    @property
    def place(self) -> str:
        return format_address([*self.within, display_name(self.node)])

    def __str__(self) -> str:
        return f"{self.code} at {self.place}: {self.message}"


class Findings(list[Finding]):
    """A list that a notebook shows as cards."""


def actor(node: str, router: Router | None) -> str:
    """The subject of a sentence about a node or its router."""
    return f"The router after {code_name(node)}" if router else code_name(node)
