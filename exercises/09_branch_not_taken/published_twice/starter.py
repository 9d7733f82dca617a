# `log_lines` must return one line for each event, in order, even if two events are equal.
# The line is "published: TEXT" for a Published, and "event: TEXT" for any other Event.
# Published must stay a subclass of Event.
from dataclasses import dataclass


@dataclass
class Event:
    text: str


class Published(Event):
    """The event that carries the finished article."""


def log_lines(events):
    lines = []
    for event in events:
        if isinstance(event, Event):
            lines.append(f"event: {event.text}")
        if isinstance(event, Published):
            lines.append(f"published: {event.text}")
    return lines
