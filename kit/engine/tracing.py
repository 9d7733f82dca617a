"""Make a watched copy of a graph, whose runs also record why each decision was made.

Nodes and routers are still called once each. A graph that is not watched does no extra work.
"""

from collections.abc import Awaitable
from contextlib import ExitStack
from copy import copy
from dataclasses import replace
from typing import Any, TypeVar, cast

from kit.engine.commands import Command
from kit.engine.graph import CompiledGraph
from kit.engine.program import Action, Program
from kit.engine.subgraph import Subgraph
from kit.engine.support.langgraph_objects import to_kit
from kit.engine.task import RunningTask
from kit.record.reads import ReadLog
from kit.rules.running import current_task
from kit.text.names import START

Graph = TypeVar("Graph", bound=CompiledGraph)


def watched(graph: Graph) -> Graph:
    """The same graph, but each decision in its runs has a `Reads` note."""
    twin = copy(graph)
    twin.program = _watched_program(graph.program)
    return twin


def _watched_program(program: Program) -> Program:
    actions = {}
    for name, action in program.actions.items():
        call = action.call
        if isinstance(call, Subgraph):
            call = Subgraph(_watched_program(call.program))
        elif name != START:
            call = _watched_function(call)
        routers = [replace(each, call=_watched_function(each.call)) for each in action.routers]
        actions[name] = replace(action, call=call, routers=tuple(routers))
    return replace(program, actions=actions, is_watched=True)


def _watched_function(function: Action) -> Action:
    def call(state: Any) -> Any:
        task = cast(RunningTask, current_task.get())
        log = ReadLog(
            function, lambda key, value: task.context.recorder.store(("read", key), value)
        )

        def finish(result: Any) -> Any:
            if task.router or isinstance(to_kit(result), Command):  # It made a decision.
                task.note(log.note())
            return result

        async def finish_later(result: Awaitable[Any], watching: ExitStack) -> Any:
            with watching:
                awaited = await result
            return finish(awaited)

        with ExitStack() as watching:
            watched_state = watching.enter_context(log.watching(state))
            result = log.call(watched_state)
            if hasattr(result, "__await__"):
                return finish_later(result, watching.pop_all())
        return finish(result)

    return call
