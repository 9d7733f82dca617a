"""The optional packages that an exercise can declare under `needs` in its `exercise.toml`."""

import sys
from collections.abc import Sequence
from importlib.util import find_spec
from typing import NamedTuple

from kit.runners.frameworks import framework_needing

# The modules that are imported before an answer's limits start to count.
_LANGGRAPH = (
    "langgraph.graph",
    "langgraph.prebuilt",
    "langgraph.checkpoint.memory",
    "langgraph.checkpoint.sqlite",
    "langchain_core.language_models.chat_models",
)
_MODULES = {
    "langgraph": _LANGGRAPH,
    "langchain": (*_LANGGRAPH, "langchain.agents"),
    "agent-framework": ("agent_framework._workflows._workflow_builder",),
    "agno": ("agno.workflow", "agno.db.in_memory"),
}
_NAMES = {
    "langgraph": "LangGraph",
    "langchain": "LangChain",
    "agent-framework": "Agent Framework",
    "agno": "Agno",
}
_EXTRAS = {"langchain": "langgraph"}  # Any other need is also the name of its extra.
# For each package that a lesson may import, the need that covers it.
_IMPORTS = {
    "langgraph": "langchain",
    "langchain_core": "langchain",
    "langchain": "langchain",
    "agent_framework": "agent-framework",
    "agno": "agno",
}


def modules_for(needs: Sequence[str]) -> tuple[str, ...]:
    """The modules to import for these needs."""
    return tuple(dict.fromkeys(module for need in needs for module in _MODULES[need]))


class Missing(NamedTuple):
    package: str  # As it stands in a sentence.
    extra: str  # The extra that brings it.


def missing_package(needs: Sequence[str]) -> Missing | None:
    """A needed package that is not installed, if there is one. It imports none."""
    if sys.platform == "emscripten":  # The site has them all, and to look for one would load it.
        return None
    for need, modules in _MODULES.items():
        if set(modules) <= set(modules_for(needs)) and not all(map(_is_installed, modules)):
            return Missing(_NAMES[need], _EXTRAS.get(need, need))
    versions = framework_needing(needs).versions
    if versions and not versions.include_installed:  # On it, a correct answer could fail.
        return Missing(f"`{versions}`", _EXTRAS.get(needs[0], needs[0]))
    return None


def missing_for_import(module: str) -> Missing | None:
    """As `missing_package`, for importing a module such as `langchain_core.messages`."""
    need = _IMPORTS.get(module.partition(".")[0])
    return missing_package([need]) if need and not _is_installed(module) else None


def is_any_missing() -> bool:
    return any(missing_package([need]) for need in _MODULES)


def _is_installed(module: str) -> bool:
    # `langgraph` is a namespace that several packages share, so its name alone proves nothing.
    name = module if module.startswith("langgraph.") else module.partition(".")[0]
    try:
        return find_spec(name) is not None
    except ModuleNotFoundError:
        return False
