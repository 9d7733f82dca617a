"""For a framework that passes messages: each message, and who got it or why nobody did.

These are any values that travel along edges. A message of a chat is a `ChatMessage`.
"""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from kit.record.wiring import Edge

Fate = Literal[
    "delivered",
    "waiting",  # A fan-in holds it until each of its sources has sent one.
    "condition_false",
    "not_selected",  # A switch or a selection function chose other edges.
    "other_target",  # The sender addressed it to another node.
    "wrong_type",  # The edge's target has no handler for it.
    "stopped",  # The run failed, or reached its limit, before the message got there.
]


class Delivery(NamedTuple):
    """What became of a message on one edge."""

    edge: Edge
    fate: Fate


class Answer(NamedTuple):
    """What a condition or a selection function returned for a message."""

    router: str
    value: Any
    edge: Edge | None = None  # The edge of a condition. A selection function has none.
    line: int | None = None  # The number of the line that returned.


@dataclass(frozen=True)
class SentMessage:
    """A value that a node sent. It has one delivery for each edge that leaves the node."""

    value: Any
    type_name: str
    target: str | None = None  # The only node that may get it, if the sender named one.
    deliveries: tuple[Delivery, ...] = ()
    answers: tuple[Answer, ...] = ()

    def edges(self, *fates: Fate) -> list[Edge]:
        """The edges on which it had one of these fates."""
        return [edge for edge, fate in self.deliveries if fate in fates]

    @property
    def receivers(self) -> list[str]:
        return list(dict.fromkeys(edge.target for edge in self.edges("delivered")))

    @property
    def is_lost(self) -> bool:
        """Did nobody get it, although the run gave every edge the chance?"""
        return not self.edges("delivered", "waiting", "stopped")
