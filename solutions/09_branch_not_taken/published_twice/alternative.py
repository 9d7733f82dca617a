# Each class knows its own label, so the log tests no types at all.
from dataclasses import dataclass


@dataclass
class Event:
    text: str
    label = "event"


class Published(Event):
    label = "published"


def log_lines(events):
    return [f"{event.label}: {event.text}" for event in events]
