"""The engine's errors, which bear LangGraph's names."""

from kit.text.names import join_names


class GraphRecursionError(RecursionError):
    """A run used up its steps."""


class InvalidUpdateError(Exception):
    """A node returned something that cannot be written to the state."""


def refuse_options(where: str, options: dict[str, object]) -> None:
    """Refuse the LangGraph options that this engine leaves out."""
    given = [name for name, value in options.items() if value is not None]
    if not given:
        return
    advice = "Leave it out, or run this graph on LangGraph."
    if {"checkpointer", "configurable", "resume"}.intersection(given):
        advice = "To carry on after a pause, call run = graph.run(...), then run.resume(answer)."
    raise NotImplementedError(f"kit does not support {join_names(given)} in {where}. {advice}")
