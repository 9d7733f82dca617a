"""The names that the kit needs and that Agent Framework does not make public."""

from functools import cache
from pkgutil import resolve_name
from typing import Any

from kit.runners.private_names import require_names

_IN = "agent_framework._workflows."
# For each class, its private methods that are wrapped, and the attributes that its __init__ sets.
PRIVATE_NAMES = {
    "_workflow:Workflow": ("_runner",),
    "_runner:RunnerImpl": ("_max_iterations", "context", "state"),
    "_state:State": ("get", "set", "delete", "export_state"),
    "_executor:Executor": ("_find_handler", "_handlers"),
    "_function_executor:FunctionExecutor": ("_original_func",),
    "_edge:Edge": ("_condition",),
    "_edge:SwitchCaseEdgeGroupCase": ("condition",),
    "_edge_runner:EdgeRunner": ("_edge_group",),
    "_edge_runner:SingleEdgeRunner": ("send_message",),
    "_edge_runner:FanOutEdgeRunner": ("send_message", "_selection_func"),
    "_edge_runner:FanInEdgeRunner": ("send_message", "_buffer"),
}


def private_class(name: str) -> Any:
    return resolve_name(_IN + next(each for each in PRIVATE_NAMES if each.endswith(f":{name}")))


@cache
def require_private_names() -> None:
    require_names(
        PRIVATE_NAMES,
        _has,
        framework="Agent Framework",
        package="agent-framework-core",
        tested_version="1.26.0",
    )


def _has(place: str, name: str) -> bool:
    try:
        cls = resolve_name(_IN + place)
    except (ImportError, AttributeError):
        return False
    return hasattr(cls, name) or name in cls.__init__.__code__.co_names
