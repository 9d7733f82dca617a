"""The names that the kit needs and that Agno does not make public."""

from functools import cache
from importlib import metadata
from pkgutil import resolve_name

from kit.runners.runner import UnsupportedVersion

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
    """Without one of them the record would be wrong, so nothing is drawn at all."""
    for place, names in PRIVATE_NAMES.items():
        for name in names:
            if not _has(place, name):
                raise UnsupportedVersion(
                    f"Whichway cannot read workflows of Agno {metadata.version('agno')}, because "
                    f"that version has no {place.rpartition(':')[2]}.{name}. Update Whichway, or "
                    "install `agno==3.1.10`."
                )


def _has(place: str, name: str) -> bool:
    try:
        owner = resolve_name(place)
    except (ImportError, AttributeError):
        return False
    if name == "retry_count":  # It is no method: `execute` sets it.
        return hasattr(owner, "execute") and name in owner.execute.__code__.co_names
    return hasattr(owner, name)
