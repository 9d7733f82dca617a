"""A finding: a mistake that the record proves, and how to fix it. A notice only may be one."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from kit.diagnosis.sentences import OF_A_ROUTER, SENTENCES, filled
from kit.record.address import Address, format_address
from kit.text.names import code_name, display_name, join_sentences
from kit.text.translation import tr

Level = Literal["finding", "notice"]


@dataclass(frozen=True, repr=False)
class Finding:
    id: str  # Its key in SENTENCES: the code, and after a dot the case, if the code has several.
    node: str
    arguments: tuple[tuple[str, str], ...] = ()  # What goes into the sentences, by name.
    # The steps that the sentences name: "3", or "3.1" for step 1 of a subgraph that ran in step 3.
    steps: tuple[tuple[str, str], ...] = ()
    within: Address = ()  # The subgraph nodes around it, outermost first.
    level: Level = "finding"
    own_fix: str | None = None  # The framework's words for the fix, if it has its own.
    by_router: bool = False  # The node's router did it, and not the node.

    @classmethod
    def of(cls, id: str, node: str, **values: object) -> Self:
        """A value that is named `step`, or whose name ends in `_step`, is the number of a step."""
        texts = [(name, str(value)) for name, value in values.items()]
        steps = tuple(each for each in texts if each[0].rpartition("_")[2] == "step")
        return cls(id, node, tuple(each for each in texts if each not in steps), steps)

    def by(self, router: str | None) -> Self:
        """The finding about this router of the node. With None, it is about the node."""
        return replace(self, by_router=bool(router))

    def with_steps_after(self, prefix: str) -> Self:
        """The finding of a subgraph's run, with its steps numbered as the whole run shows them."""
        return replace(self, steps=tuple((name, prefix + label) for name, label in self.steps))

    @property
    def code(self) -> str:
        return self.id.partition(".")[0]

    @property
    def step(self) -> str | None:
        """The step in which it first happened, if it belongs to one."""
        return dict(self.steps).get("step")

    @property
    def message(self) -> str:
        """What happened, and then the fix."""
        *happened, fix = (OF_A_ROUTER if self.by_router else SENTENCES)[self.id]
        values = dict(self.arguments + self.steps, node=code_name(self.node))
        return join_sentences(*(filled(text, values) for text in [*happened, self.own_fix or fix]))

    @property
    def place(self) -> str:
        return format_address([*self.within, display_name(self.node)])

    def __str__(self) -> str:
        values = {"code": self.code, "place": self.place, "message": self.message}
        if self.level == "notice":
            return tr("{code} at {place} (notice): {message}", **values)
        return tr("{code} at {place}: {message}", **values)

    def __repr__(self) -> str:
        fields = f"code={self.code!r}, node={self.node!r}, message={self.message!r}"
        return f"Finding({fields}, within={self.within!r}, level={self.level!r})"


class Findings(list[Finding]):
    """A list that a notebook shows as cards."""
