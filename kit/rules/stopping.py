"""Stop a run from inside a node: for a pause, or in a way that the node cannot catch."""


class GraphInterrupt(Exception):
    """The exception with which the kit's `interrupt` leaves a node.

    As on LangGraph, it is an Exception, so `except Exception` in a node would swallow the pause.
    """


class Stop(BaseException):
    """It passes through `except Exception`, retries and fallbacks. The run fails with `reason`."""

    def __init__(self, reason: Exception) -> None:
        super().__init__(str(reason))
        self.reason = reason


def as_error(raised: BaseException) -> BaseException:
    """What a record holds for an exception: the reason of a Stop, or else the exception itself."""
    if isinstance(raised, BaseExceptionGroup) and (stops := raised.subgroup(Stop)):
        return as_error(stops.exceptions[0])
    return (
        raised.reason.with_traceback(raised.__traceback__) if isinstance(raised, Stop) else raised
    )
