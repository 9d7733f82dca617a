"""The table of frameworks. It names their classes as text, so that it imports none of them."""

from collections.abc import Collection

from kit.runners.runner import Framework, Versions

KIT = Framework(
    id="kit",
    name="the kit",
    runner="kit.runners.kit_engine:KitRunner",
    rerunner="kit.runners.kit_reruns:KitRerunner",
    graph="kit.engine.graph:CompiledGraph",
    builder="kit.engine.builder:StateGraph",
    module="kit",
    features=("forks", "reruns"),
    runs_real_apps=False,
)
LANGGRAPH = Framework(
    id="langgraph",
    name="LangGraph",
    runner="kit.runners.langgraph.runner:LangGraphRunner",
    rerunner="kit.runners.langgraph.reruns.rerunner:LangGraphRerunner",
    graph="langgraph.graph.state:CompiledStateGraph",
    builder="langgraph.graph.state:StateGraph",
    module="langgraph.graph",
    packages=("langgraph", "langchain"),
    user_message="langchain_core.messages:HumanMessage",
    versions=Versions("langgraph", lowest=(1, 2)),
    features=("forks", "reruns", "threads"),
)
FRAMEWORKS = (KIT, LANGGRAPH)


def framework_of(graph: object) -> Framework | None:
    """The framework that can run this object, if there is one."""
    classes = _classes_of(graph)
    return next((each for each in FRAMEWORKS if each.graph in classes), None)


def framework_needing(packages: Collection[str]) -> Framework:
    """The framework of an exercise that needs these packages."""
    return next((each for each in FRAMEWORKS if not set(each.packages).isdisjoint(packages)), KIT)


def is_builder(subject: object) -> bool:
    """Is this a graph that is not compiled yet?"""
    classes = _classes_of(subject)
    return any(each.builder in classes for each in FRAMEWORKS)


def wrong_subject(function: str, takes: str, given: object, fix: str) -> TypeError:
    """The error for an object that is not a compiled graph."""
    if type(given).__module__.startswith("langgraph.pregel"):
        fix = "An @entrypoint or a remote graph has no edges to read. Pass a compiled StateGraph."
    return TypeError(f"{function} takes {takes}, not a {type(given).__name__}. {fix}")


def _classes_of(subject: object) -> set[str]:
    return {f"{cls.__module__}:{cls.__name__}" for cls in type(subject).__mro__}
