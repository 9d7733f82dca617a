"""What a dataclass or a pydantic model added to the state, as far as the nodes saw it.

The kit makes no instance of its own, since that would call the user's factories and validators.
"""

from contextlib import suppress
from typing import Any

from kit.record.snapshot import is_same, snapshot
from kit.record.stored import Values
from kit.rules.defaults import default_of, has_factory
from kit.rules.state import StateClass


class SeenDefaults:
    """LangGraph makes a new instance for each node, and does not keep what a factory gave it."""

    def __init__(self, state_class: StateClass | None) -> None:
        self.values: Values = {}  # The default of each key that has one.
        self._made: list[str] = []  # The keys whose factory has so far always made the same value.
        if not (state_class and state_class.is_object):
            return
        for key in state_class.hints:
            with suppress(KeyError):
                if has_factory(state_class, key):
                    self._made.append(key)
                else:
                    self.values[key] = snapshot(default_of(state_class, key, {}))

    def note(self, instance: Any, held: Values) -> None:
        """Look at the instance that a node is given. `held` is what LangGraph made it from."""
        for key in [key for key in self._made if key not in held]:
            seen = getattr(instance, key)
            if key not in self.values:
                self.values[key] = snapshot(seen)
            elif not is_same(seen, self.values[key]):  # Such as an id. The state has none.
                del self.values[key]
                self._made.remove(key)
