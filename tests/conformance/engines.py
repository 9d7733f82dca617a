"""The two engines under the same names, so that one graph can be built on each."""

from types import SimpleNamespace

import langgraph.errors
import langgraph.graph
import langgraph.types

import kit

langgraph_names = SimpleNamespace(
    StateGraph=langgraph.graph.StateGraph,
    add_messages=langgraph.graph.add_messages,
    Command=langgraph.types.Command,
    Send=langgraph.types.Send,
    interrupt=langgraph.types.interrupt,
    GraphRecursionError=langgraph.errors.GraphRecursionError,
    InvalidUpdateError=langgraph.errors.InvalidUpdateError,
)
ENGINES = {"kit": kit, "langgraph": langgraph_names}
