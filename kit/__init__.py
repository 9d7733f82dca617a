"""Whichway: build an agent graph, run it, and see which way it went."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kit.engine.builder import StateGraph
from kit.engine.commands import Command
from kit.engine.interrupt import interrupt
from kit.engine.messages import add_messages
from kit.engine.support.errors import GraphRecursionError
from kit.record.steps import Send
from kit.rules.errors import InvalidUpdateError
from kit.text.names import END, START

if TYPE_CHECKING:
    from IPython.core.interactiveshell import InteractiveShell

    from kit.api import compare, diagnose, draw
    from kit.record.file.loading import load_run
    from kit.runners.observe import observe, read_thread
    from kit.runners.rerun import rerun
    from kit.view.cards.board import progress
    from kit.view.cards.quiz import quiz
    from kit.view.explorer.explore import explore
    from kit.view.explorer.survey import survey

__all__ = [
    "END",
    "START",
    "Command",
    "GraphRecursionError",
    "InvalidUpdateError",
    "Send",
    "StateGraph",
    "add_messages",
    "compare",
    "diagnose",
    "draw",
    "explore",
    "interrupt",
    "load_run",
    "observe",
    "progress",
    "quiz",
    "read_thread",
    "rerun",
    "survey",
]

# Loaded on first use, so that a program that only runs graphs does not wait for the widgets.
_ON_DEMAND = {
    "compare": "kit.api",
    "diagnose": "kit.api",
    "draw": "kit.api",
    "explore": "kit.view.explorer.explore",
    "load_run": "kit.record.file.loading",
    "observe": "kit.runners.observe",
    "read_thread": "kit.runners.observe",
    "rerun": "kit.runners.rerun",
    "progress": "kit.view.cards.board",
    "quiz": "kit.view.cards.quiz",
    "survey": "kit.view.explorer.survey",
}


def __getattr__(name: str) -> Any:
    if name not in _ON_DEMAND:
        raise AttributeError(f"module 'kit' has no attribute {name!r}")
    return getattr(import_module(_ON_DEMAND[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_ON_DEMAND})


def load_ipython_extension(ipython: "InteractiveShell") -> None:
    """`%load_ext kit`: add the magics of a lesson, and show graphs and runs as pictures."""
    from pathlib import Path

    from kit import cli_magic
    from kit.catalog.language import follow_workspace
    from kit.view.notebook import displays, download, magic, questions, restore, skipped_cells

    # `%reload_ext kit` must not add everything twice.
    if ipython.find_cell_magic("exercise"):  # type: ignore[no-untyped-call]
        return
    follow_workspace(Path())
    restore.register(ipython)
    download.register(ipython)
    magic.register(ipython)
    questions.register(ipython)
    displays.register(ipython)
    skipped_cells.register(ipython)
    cli_magic.register(ipython)
