"""Handle LangGraph's own objects in a graph of the kit: convert each, or raise a clear error.

They are known by their modules' names, so that LangGraph is never imported here.
"""

from typing import Any

from kit.engine.commands import Command
from kit.record.code import name_of
from kit.record.steps import Send
from kit.rules.errors import InvalidUpdateError
from kit.text.translation import tr, tr_later

USE_LANGGRAPH = tr_later(
    "You can also build this graph with LangGraph's own StateGraph: draw, diagnose and explore "
    "accept it."
)


def is_from_langgraph(value: object) -> bool:
    """Is this an object or a class of LangGraph or LangChain, or of a subclass of theirs?"""
    cls = value if isinstance(value, type) else type(value)
    return any(base.__module__.startswith(("langgraph.", "langchain")) for base in cls.__mro__)


def to_kit(result: Any) -> Any:
    """What a node or a router returned, with the kit's Command and Send in place of LangGraph's."""
    if type(result) in (list, tuple):
        return type(result)(map(to_kit, result))
    if type(result) is Command and not isinstance(result.goto, str):
        return Command(goto=to_kit(result.goto), update=result.update)
    if type(result).__module__ != "langgraph.types":
        return result
    match type(result).__name__:
        case "Send":
            return Send(result.node, result.arg)
        case "Command":
            options = {"graph": result.graph, "resume": result.resume}
            return Command(goto=to_kit(result.goto), update=result.update, **options)
    raise InvalidUpdateError(
        tr(
            "kit does not support LangGraph's {kind} as a result. Return a dict of changes or a "
            "Command. {use_langgraph}",
            kind=type(result).__name__,
            use_langgraph=tr(USE_LANGGRAPH),
        )
    )


def refuse_overwrite(key: str, value: Any) -> None:
    """Refuse LangGraph's way to skip a reducer, which would reach the reducer as a value."""
    is_dict_form = type(value) is dict and len(value) == 1 and "__overwrite__" in value
    if is_dict_form or (type(value).__name__ == "Overwrite" and is_from_langgraph(value)):
        raise InvalidUpdateError(
            tr(
                "kit does not support Overwrite, which was written to {key!r}. Give that key a "
                "reducer that can replace its value. {use_langgraph}",
                key=key,
                use_langgraph=tr(USE_LANGGRAPH),
            )
        )


def refuse_runnable(what: str, function: object) -> None:
    """Refuse a Runnable, such as a ToolNode or a compiled LangGraph graph, as a function."""
    if is_from_langgraph(function) and hasattr(function, "invoke") and not callable(function):
        raise TypeError(
            tr(
                "{what} is a {kind}, and kit takes only functions. Pass a function that calls its "
                "invoke method. {use_langgraph}",
                what=what,
                kind=type(function).__name__,
                use_langgraph=tr(USE_LANGGRAPH),
            )
        )


def refuse_channel(key: str, extra: object) -> None:
    """Refuse a key that LangGraph fills by itself, or keeps in a special kind of channel."""
    module = (extra if isinstance(extra, type) else type(extra)).__module__
    if module.startswith("langgraph.managed"):
        raise TypeError(
            tr(
                "Only LangGraph can fill the key {key!r}, which has the type {kind}. Count the "
                "steps in an ordinary key. {use_langgraph}",
                key=key,
                kind=name_of(extra).removesuffix("Manager"),
                use_langgraph=tr(USE_LANGGRAPH),
            )
        )
    if module.startswith("langgraph.channels"):
        raise TypeError(
            tr(
                "kit does not support LangGraph's channel {channel} on the key {key!r}. Use a "
                "plain key or a reducer. {use_langgraph}",
                channel=name_of(extra),
                key=key,
                use_langgraph=tr(USE_LANGGRAPH),
            )
        )


def advice_on_langgraph_call(error: Exception) -> str | None:
    """What to do about LangGraph's `interrupt` and its like, which need a LangGraph run."""
    from traceback import walk_tb  # Slow to import, and only a failure needs it.

    modules = [frame.f_globals.get("__name__") for frame, _ in walk_tb(error.__traceback__)]
    if modules[-1:] != ["langgraph.config"]:
        return None
    return tr(
        "It called a function that works only while LangGraph runs the graph. If that is "
        "interrupt, import it from kit. {use_langgraph}",
        use_langgraph=tr(USE_LANGGRAPH),
    )
