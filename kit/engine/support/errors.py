"""The engine's errors, which have LangGraph's names, and their messages."""

from collections.abc import Mapping
from typing import Any

from kit.rules.errors import InvalidUpdateError
from kit.text.limits import require_count
from kit.text.names import join_names
from kit.text.translation import tr


class GraphRecursionError(RecursionError):
    """A run used up its steps."""


def refuse_options(where: str, options: dict[str, object]) -> None:
    """Refuse the options that LangGraph has and this engine does not."""
    given = [name for name, value in options.items() if value is not None]
    if not given:
        return
    advice = tr("Leave it out, or run this graph on LangGraph.")
    if {"checkpointer", "configurable", "resume"}.intersection(given):
        advice = tr(
            "To continue after a pause, call run = graph.run(...), then run.resume(answer)."
        )
    raise NotImplementedError(
        tr(
            "kit does not support {options} in {where}. {advice}",
            options=join_names(given),
            where=where,
            advice=advice,
        )
    )


def check_call(method: str, config: object, options: dict[str, Any]) -> None:
    """Refuse a call of `invoke` or `stream` that has its limit in the wrong place."""
    if config is not None and not isinstance(config, Mapping):
        raise TypeError(
            tr(
                "config must be a dict, such as {{'recursion_limit': 50}}. It was given "
                "{config!r}.",
                config=config,
            )
        )
    if "max_steps" in options:
        options = {"recursion_limit": require_count("max_steps", options["max_steps"]) + 1}
    if "recursion_limit" in options:
        raise TypeError(
            tr(
                "{method} takes its limit in the config: {method}(input, {options}).",
                method=method,
                options=options,
            )
        )
    refuse_options(method, options)


def unnamed_graph() -> Exception:
    return TypeError(
        tr("A graph needs a name when it is added as a node. Write add_node('name', graph).")
    )


def not_compiled(what: str) -> Exception:
    return TypeError(
        tr("{what} is a graph that is not compiled. Pass its .compile() instead.", what=what)
    )


def bad_source(source: object) -> Exception:
    return ValueError(
        tr(
            "add_conditional_edges needs the name of a node first. It was given {source!r}.",
            source=source,
        )
    )


def bad_stream_mode(stream_mode: object) -> Exception:
    return NotImplementedError(
        tr(
            "kit does not support stream_mode={stream_mode!r}. Use 'updates' or 'values'.",
            stream_mode=stream_mode,
        )
    )


def input_is_no_dict(input: object) -> str:
    """A sentence, since `run` and `invoke` raise different classes."""
    return tr("The input must be a dict of the state's keys, not {input!r}.", input=input)


def bad_result(node: str, result: object) -> Exception:
    if isinstance(result, str | bool):  # The node was written like a router.
        return InvalidUpdateError(
            tr(
                "{node!r} returned {result!r}, but a node returns its changes to the state, such "
                "as {{'key': value}}. To choose the next node, use a router, with "
                "add_conditional_edges.",
                node=node,
                result=result,
            )
        )
    if isinstance(result, int | float):
        return InvalidUpdateError(
            tr(
                "{node!r} returned {result!r}, but a node must return a dict of changes. Name the "
                "key that gets this value: {{'key': {result!r}}}.",
                node=node,
                result=result,
            )
        )
    return InvalidUpdateError(
        tr(
            "{node!r} returned {result!r}, but a node must return a dict of changes, None or one "
            "Command. To choose the next nodes, return Command(goto=...).",
            node=node,
            result=result,
        )
    )


def bad_command_update(node: str, update: object) -> Exception:
    return InvalidUpdateError(
        tr(
            "{node!r} returned a Command whose update is {update!r}. Make it a dict of changes.",
            node=node,
            update=update,
        )
    )


def bad_goto(node: str, goto: object) -> Exception:
    return TypeError(
        tr(
            "{node!r} cannot go to {goto!r}. Set goto to a node's name or END in every case.",
            node=node,
            goto=goto,
        )
    )
