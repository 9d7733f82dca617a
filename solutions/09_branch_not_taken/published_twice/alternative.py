# Each class has its own label, so the function does not test any types.
from dataclasses import dataclass


@dataclass
class Event:
    text: str
    label = "event"


class Published(Event):
    label = "published"


def log_lines(events):
    return [f"{event.label}: {event.text}" for event in events]
