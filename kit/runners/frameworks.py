"""The table of frameworks. It names their classes as text, so that it imports none of them."""

from collections.abc import Collection

from kit.runners.runner import Framework, Versions
from kit.text.names import join_sentences
from kit.text.translation import tr, tr_later

KIT = Framework(
    id="kit",
    name=tr_later("the kit"),
    runner="kit.runners.kit_engine:KitRunner",
    rerunner="kit.runners.kit_reruns:KitRerunner",
    rebuilder="kit.runners.kit_reruns:rebuilder_for",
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
    rebuilder="kit.runners.langgraph.reruns.values:rebuilder_for",
    database="kit.runners.langgraph.threads.database:Database",
    graph="langgraph.graph.state:CompiledStateGraph",
    builder="langgraph.graph.state:StateGraph",
    module="langgraph.graph",
    packages=("langgraph", "langchain"),
    user_message="langchain_core.messages:HumanMessage",
    versions=Versions("langgraph", lowest=(1, 2)),
    features=("forks", "reruns", "threads"),
)
AGENT_FRAMEWORK = Framework(
    id="agent_framework",
    name="Agent Framework",
    runner="kit.runners.agent_framework.runner:AgentFrameworkRunner",
    graph="agent_framework._workflows._workflow:Workflow",
    builder="agent_framework._workflows._workflow_builder:WorkflowBuilder",
    build_method="build",
    module="agent_framework",
    packages=("agent-framework",),
    versions=Versions("agent-framework-core", lowest=(1, 20)),
)
AGNO = Framework(
    id="agno",
    name="Agno",
    runner="kit.runners.agno.runner:WorkflowRunner",
    graph="agno.workflow.workflow:Workflow",
    module="agno.workflow",
    packages=("agno",),
    versions=Versions("agno", lowest=(3, 1)),
)
FRAMEWORKS = (KIT, LANGGRAPH, AGENT_FRAMEWORK, AGNO)


def framework_of(graph: object) -> Framework | None:
    """The framework that can run this object, if there is one."""
    classes = _classes_of(graph)
    return next((each for each in FRAMEWORKS if each.graph in classes), None)


def framework_needing(packages: Collection[str]) -> Framework:
    """The framework of an exercise that needs these packages."""
    return next((each for each in FRAMEWORKS if not set(each.packages).isdisjoint(packages)), KIT)


def build_method_of(subject: object) -> str | None:
    """If this is a graph that is not compiled yet, the name of the method that compiles it."""
    classes = _classes_of(subject)
    return next((each.build_method for each in FRAMEWORKS if each.builder in classes), None)


def not_a_graph(given: object, function: str) -> TypeError:
    refusal = tr_later("{function} takes a compiled graph, not a {kind}.")
    return wrong_subject(given, refusal, tr("Pass builder.compile()."), function=function)


def wrong_subject(given: object, refusal: str, fix: str, **values: str) -> TypeError:
    """The error for an object of the wrong class. `refusal` gets that class's name as `kind`."""
    if type(given).__module__.startswith("langgraph.pregel"):
        fix = tr(
            "An @entrypoint or a remote graph has no edges to read. Pass a compiled StateGraph."
        )
    if type(given).__module__.startswith("agent_framework"):
        fix = tr("Pass the Workflow that WorkflowBuilder's build() returns. Only that has edges.")
    return TypeError(join_sentences(tr(refusal, kind=type(given).__name__, **values), fix))


def _classes_of(subject: object) -> set[str]:
    return {f"{cls.__module__}:{cls.__name__}" for cls in type(subject).__mro__}
