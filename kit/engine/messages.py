"""Chat messages, and the reducer that collects them."""

from typing import Any, Self

from kit.text.names import suggest

_NEEDED = ("role", "content")
_EXAMPLE = "{'role': 'user', 'content': ...}"
_ROLES = ("user", "assistant", "system", "tool", "developer", "human", "ai")


class Message(dict[str, Any]):
    """A dict whose keys are also attributes, so that `.content` reads as on LangGraph."""

    # Where `add_messages` put it. LangGraph knows a message again by a random id; a place does
    # the same job and is the same in every run.
    _place: int | None = None

    def __getattr__(self, name: str) -> Any:
        if name in self:
            return self[name]
        if name == "tool_calls":
            return []
        raise AttributeError(f"This message has no {name!r}. Its keys are {list(self)}.")

    def __copy__(self) -> Self:
        clone = type(self)(self)
        clone._place = self._place
        return clone


def add_messages(left: Any, right: Any) -> list[Any]:
    """A reducer: append each message, unless it replaces one with its id or is there already."""
    merged = list(left) if isinstance(left, list) else add_messages([], left)
    for message in right if isinstance(right, list) else [right]:
        if (
            not isinstance(message, dict) and getattr(message, "type", None) == "remove"
        ):  # LangChain's RemoveMessage.
            merged = _without(message.id, merged)
            continue
        place = _place_of(message, merged)
        if isinstance(message, (str, tuple, dict)):
            message = _as_message(message)
            message._place = place
        elif not hasattr(message, "content"):
            raise ValueError(f"{message!r} is not a message. Write {_EXAMPLE}.")
        merged[place : place + 1] = [message]
    return merged


def _as_message(given: str | tuple[Any, ...] | dict[str, Any]) -> Message:
    """Take what LangGraph takes: a dict, a (role, content) pair, or a user's words alone."""
    if isinstance(given, str):
        given = ("user", given)
    message = Message(zip(_NEEDED, given, strict=True) if isinstance(given, tuple) else given)
    role = message.get("role")
    for key in (*_NEEDED, "tool_call_id") if role == "tool" else _NEEDED:
        if key not in message:
            raise ValueError(f"The message {given!r} has no {key!r}. Add that key.")
    if role not in _ROLES:
        raise ValueError(f"A message cannot have the role {role!r}. {suggest(role, _ROLES)}")
    return message


def _without(unwanted: str, messages: list[Any]) -> list[Any]:
    if unwanted == "__remove_all__":
        return []
    kept = [message for message in messages if _id_of(message) != unwanted]
    if len(kept) == len(messages):
        raise ValueError(
            f"No message has the id {unwanted!r}, so none can be removed. "
            "kit does not create ids. Give a message an 'id' when you add it."
        )
    return kept


def _place_of(message: Any, messages: list[Any]) -> int:
    end = len(messages)
    if (wanted := _id_of(message)) is not None:
        return next((at for at, old in enumerate(messages) if _id_of(old) == wanted), end)
    place: int | None = getattr(message, "_place", None) if isinstance(message, Message) else None
    return place if place is not None and place < end and messages[place] == message else end


def _id_of(message: Any) -> Any:
    return message.get("id") if isinstance(message, dict) else getattr(message, "id", None)
