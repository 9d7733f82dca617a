"""A stand-in for what LangGraph's server gives to a function that makes a graph."""

from dataclasses import dataclass, field
from typing import NoReturn

from langgraph.store.base import BaseStore
from langgraph.store.memory import InMemoryStore

from kit.text.translation import tr


@dataclass(frozen=True)
class ServerRuntime:
    """The runtime of a request that only reads the graph, as when the server draws it."""

    access_context: str = "assistants.read"
    execution_runtime: None = None
    user: None = None
    store: BaseStore = field(default_factory=InMemoryStore)

    def ensure_user(self) -> NoReturn:
        raise PermissionError(tr("No user is signed in while the graph is only read."))
