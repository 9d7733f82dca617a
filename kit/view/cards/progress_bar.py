"""Show how far a long job has come, in a terminal or in a notebook."""

import sys
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")

_SHORT = 200  # Items. A shorter job is over before a bar could be read.


def with_progress_bar(items: Sequence[T], title: str) -> Iterable[T]:
    if len(items) < _SHORT or sys.platform == "emscripten":
        return items
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    is_seen = console.is_terminal or console.is_jupyter
    return track(items, title, console=console, transient=True, disable=not is_seen)
