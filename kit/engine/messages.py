"""Chat messages, and the reducer that collects them."""

from operator import itemgetter
from typing import Any, Self

from kit.text.names import suggest

_NEEDED = ("role", "content")
_EXAMPLE = "{'role': 'user', 'content': ...}"
_ROLES = ("user", "assistant", "system", "tool", "developer", "human", "ai")


class Message(dict[str, Any]):
    """A dict whose keys are also attributes, so that `.content` reads as on LangGraph."""

    # The index at which `add_messages` put it. LangGraph recognises a message by a random id. The
    # index does the same job, and is the same in every run.
    _place: int
    __slots__ = ("__dict__", "__weakref__", "_place")  # A slot makes a message quicker to copy.

    content = property(itemgetter("content"))  # It is read often, and `__getattr__` is slow.

    def __getattr__(self, name: str) -> Any:
        if name in self:
            return self[name]
        if name == "tool_calls":
            return []
        raise AttributeError(f"This message has no {name!r}. Its keys are {list(self)}.")

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("_"):
            super().__setattr__(name, value)
        else:
            self[name] = value

    def __copy__(self) -> Self:
        clone = type(self)(self)
        _set_place(clone, getattr(self, "_place", -1))
        return clone


# `_set_place(message, 3)` is `message._place = 3`, without the slow call of `Message.__setattr__`.
_set_place = vars(Message)["_place"].__set__


def add_messages(left: Any, right: Any) -> list[Any]:
    """A reducer: append each message, unless it replaces one with its id or is there already."""
    merged = [*left] if isinstance(left, list) else add_messages([], left)
    for message in right if isinstance(right, list) else [right]:
        # The usual case: a message that cannot be in the list yet.
        if type(message) is dict and "id" not in message:
            merged.append(_as_message(message, len(merged)))
        elif not isinstance(message, dict) and getattr(message, "type", None) == "remove":
            merged = _without(message.id, merged)  # It is LangChain's RemoveMessage.
        else:
            place = _place_of(message, merged)
            merged[place : place + 1] = [_as_message(message, place)]
    return merged


def _as_message(given: Any, place: int) -> Any:
    """Take what LangGraph takes: a dict, a (role, content) pair, a user's words or an object."""
    if isinstance(given, dict):
        fields = given
    elif isinstance(given, (str, tuple)):
        pair = ("user", given) if isinstance(given, str) else given
        fields = dict(zip(_NEEDED, pair, strict=True))
    elif hasattr(given, "content"):
        return given
    else:
        raise ValueError(f"{given!r} is not a message. Write {_EXAMPLE}.")
    role = fields.get("role")
    for key in (*_NEEDED, "tool_call_id") if role == "tool" else _NEEDED:
        if key not in fields:
            raise ValueError(f"The message {given!r} has no {key!r}. Add that key.")
    if role not in _ROLES:
        raise ValueError(f"A message cannot have the role {role!r}. {suggest(role, _ROLES)}")
    message = Message(fields)
    _set_place(message, place)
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
    place = getattr(message, "_place", -1) if isinstance(message, Message) else -1
    return place if 0 <= place < end and messages[place] == message else end


def _id_of(message: Any) -> Any:
    return message.get("id") if isinstance(message, dict) else getattr(message, "id", None)
