"""Reruns on the kit's own engine. Its models and `run_tool` ask the rerun by themselves."""

from typing import Any

from kit.engine.graph import CompiledGraph
from kit.engine.interrupt import interrupt
from kit.engine.messages import Message
from kit.engine.program import Program
from kit.engine.subgraph import Subgraph
from kit.record.file.value_reader import LoadedMessage
from kit.record.run import Run
from kit.record.steps import Pause
from kit.record.stored import Values
from kit.reruns.values import OTHER, Rebuilder
from kit.runners.kit_engine import KitRunner
from kit.runners.kit_langchain import from_langgraph_runner
from kit.runners.runner import Settings
from kit.text.messages import ChatMessage


class KitRerunner:
    """Implements `Rerunner`. The engine has no threads, so a run's input is its whole state."""

    def __init__(self, graph: CompiledGraph, run: Run, settings: Settings) -> None:
        self._runner = KitRunner(graph, settings)
        if divert_langchain := from_langgraph_runner("reruns.rerunner:divert_langchain"):
            divert_langchain()  # Also if the app imports LangChain only inside a node.
        self._max_steps = None if settings.config else run.max_steps
        self.rebuilder = rebuilder_for(graph)

    def interrupt(self, question: Any) -> Any:
        return interrupt(question)

    def start(self, before: Values, input: Values, max_steps: int | None) -> Run:
        return self._runner.run(input, self._max_steps)

    def go_on(self, stopped: Run, pauses: list[Pause]) -> Run:
        [pause] = pauses  # It takes one answer at a time, and never starts a failed task again.
        return stopped.resume(pause.answer)

    def edit(self, paused: Run, step: int, changes: Values) -> Run:
        return paused.fork(step, changes)


def rebuilder_for(graph: CompiledGraph) -> Rebuilder:
    return Rebuilder(_schemas_of(graph.program), _special)


def _special(value: Any, rebuilder: Rebuilder) -> Any:
    if isinstance(value, LoadedMessage):
        return Message(rebuilder.rebuild(dict(value)))
    if isinstance(value, ChatMessage) and (
        message_for := from_langgraph_runner("reruns.values:message_for")
    ):
        return message_for(value, rebuilder)
    return OTHER


def _schemas_of(program: Program) -> list[Any]:
    calls = [action.call for action in program.actions.values()]
    inner = [
        each for call in calls if isinstance(call, Subgraph) for each in _schemas_of(call.program)
    ]
    return [*program.state_class.all_hints.values(), *inner]
