"""`Command`: a node's result that writes to the state and chooses where to go."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from kit.engine.support.errors import refuse_options
from kit.record.steps import Send
from kit.text.translation import tr

Destination = TypeVar("Destination")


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
                tr(
                    "kit does not support Command.PARENT. Write the choice to the state, and "
                    "route on it in the parent graph."
                )
            )
        refuse_options("Command", options)
        self.goto = goto
        self.update = update
