"""A finding: a bug that LangGraph does not report, and how to fix it."""

from dataclasses import dataclass
from typing import Self

from kit.diagnosis.sentences import SENTENCES
from kit.record.address import Address, format_address
from kit.text.names import code_name, display_name


@dataclass(frozen=True, repr=False)
class Finding:
    id: str  # Its key in SENTENCES: the code, and after a dot the case, if the code has several.
    node: str
    arguments: tuple[tuple[str, str], ...] = ()  # What goes into the sentence, by name.
    within: Address = ()  # The subgraph nodes around it, outermost first.

    @classmethod
    def of(cls, id: str, node: str, **arguments: object) -> Self:
        return cls(id, node, tuple((name, str(value)) for name, value in arguments.items()))

    @property
    def code(self) -> str:
        return self.id.partition(".")[0]

    @property
    def message(self) -> str:
        """What happened, and then the fix."""
        return SENTENCES[self.id].format(node=code_name(self.node), **dict(self.arguments))

    @property
    def place(self) -> str:
        return format_address([*self.within, display_name(self.node)])

    def __str__(self) -> str:
        return f"{self.code} at {self.place}: {self.message}"

    def __repr__(self) -> str:
        fields = f"code={self.code!r}, node={self.node!r}, message={self.message!r}"
        return f"Finding({fields}, within={self.within!r})"


class Findings(list[Finding]):
    """A list that a notebook shows as cards."""


def node_or_router(node: str, router: str | None) -> str:
    """The subject of a sentence about a node, or about its router if one is given."""
    return f"The router after {code_name(node)}" if router else code_name(node)
