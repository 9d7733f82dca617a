"""The names that the kit needs and that Agno does not make public."""

from functools import cache
from pkgutil import resolve_name

from kit.runners.private_names import require_names

PRIVATE_NAMES = {
    "agno.workflow:Workflow": (
        "_prepare_steps",
        "_route_executor_requirements",
        "_aroute_executor_requirements",
    ),
    "agno.workflow:Step": ("retry_count",),
    "agno.workflow:Steps": ("_prepare_steps",),
    "agno.workflow:Parallel": ("_prepare_steps",),
    "agno.workflow:Condition": ("_prepare_steps",),
    "agno.workflow:Router": ("_prepare_steps",),
    "agno.workflow:Loop": ("_prepare_steps", "_evaluate_end_condition", "_aevaluate_end_condition"),
    "agno.workflow.cel": ("_evaluate_cel_raw",),
    "agno.models.base:Model": ("_process_model_response", "_aprocess_model_response"),
}


@cache
def require_private_names() -> None:
    require_names(PRIVATE_NAMES, _has, framework="Agno", package="agno", tested_version="3.1.10")


def _has(place: str, name: str) -> bool:
    try:
        owner = resolve_name(place)
    except (ImportError, AttributeError):
        return False
    if name == "retry_count":  # It is no method: `execute` sets it.
        return hasattr(owner, "execute") and name in owner.execute.__code__.co_names
    return hasattr(owner, name)
