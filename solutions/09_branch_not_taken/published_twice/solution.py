from dataclasses import dataclass


@dataclass
class Event:
    text: str


class Published(Event):
    """The event that carries the finished article."""


def log_lines(events):
    lines = []
    for event in events:
        if isinstance(event, Published):
            lines.append(f"published: {event.text}")
        else:
            lines.append(f"event: {event.text}")
    return lines
