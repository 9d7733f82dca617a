"""What nodes and routers say about where to go next."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from kit.engine.errors import refuse_options

Destination = TypeVar("Destination")


@dataclass(frozen=True)
class Send:
    """Run `node` in the next step, with `arg` in place of the state."""

    node: str
    arg: Any


@dataclass(init=False)
class Command(Generic[Destination]):
    """Write `update` and go to `goto`, in one return.

    The annotation `-> Command[Literal["a", "b"]]` declares where a node may go.
    """

    PARENT: ClassVar[str] = "__parent__"

    goto: str | Send | Sequence[str | Send]
    update: Any

    def __init__(
        self, *, goto: str | Send | Sequence[str | Send] = (), update: Any = None, **options: object
    ) -> None:
        if options.get("graph") == self.PARENT:
            raise NotImplementedError(
                "kit does not support Command.PARENT. "
                "Write the choice to the state, and route on it in the parent graph."
            )
        refuse_options("Command", options)
        self.goto = goto
        self.update = update
