"""LangChain's models and tools in a node of the kit's own engine.

They are recorded and answered by the code for LangGraph, so that must be installed.
"""

from functools import cache
from importlib.util import find_spec
from pkgutil import resolve_name
from typing import Any

from kit.runners.frameworks import LANGGRAPH


@cache
def from_langgraph_runner(name: str) -> Any:
    """A function of that code, such as "calls:record_calls", or None if it cannot run here."""
    is_usable = (
        find_spec("langgraph") and LANGGRAPH.versions and LANGGRAPH.versions.include_installed
    )
    return resolve_name(f"kit.runners.langgraph.{name}") if is_usable else None


def record_calls() -> None:
    if record := from_langgraph_runner("calls:record_calls"):
        record()
