"""An error in a run, as data that can be saved."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Self

from kit.text.errors import error_message
from kit.text.translation import in_english, with_english


class RecordedError(Exception):
    """Takes the place of an exception in a run that was saved or read from a checkpointer."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(kind, message)

    def __str__(self) -> str:
        return ": ".join(self.args)


@dataclass(frozen=True)
class Failure:
    """What went wrong, and where. It has no node if a write or a value was refused."""

    kind: str  # The name of the exception's class.
    message: str
    node: str | None = None
    router: str | None = None
    exception: Exception | None = field(default=None, compare=False, repr=False)
    # If the kit wrote the message in another language, the same message in English.
    english: str = field(default="", compare=False, repr=False)

    def __post_init__(self) -> None:
        if (english := in_english(self.message)) != self.message:
            object.__setattr__(self, "english", english)

    @classmethod
    def of(cls, error: Exception, node: str | None = None, router: str | None = None) -> Self:
        return cls(type(error).__name__, error_message(error), node, router, error)

    @property
    def wording(self) -> str:
        """The message, as a text that knows its English."""
        return with_english(self.message, self.english or self.message)

    @property
    def error(self) -> Exception:
        """The exception itself or, where that is gone, a RecordedError."""
        if self.exception is None:
            return RecordedError(self.kind, self.message)
        return self.exception

    def __getstate__(self) -> dict[str, Any]:
        """Many exceptions cannot be unpickled. Such a one is left out."""
        import pickle

        with suppress(Exception):
            return vars(self) | {"exception": pickle.loads(pickle.dumps(self.exception))}
        return vars(self) | {"exception": None}
