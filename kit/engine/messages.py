"""Chat messages, and the reducer that collects them."""

from operator import itemgetter
from typing import Any, Self

from kit.text.names import suggest
from kit.text.translation import tr

_NEEDED = ("role", "content")
_EXAMPLE = "{'role': 'user', 'content': ...}"
_ROLES = ("user", "assistant", "system", "tool", "developer", "human", "ai")
_MOST_DEPTH = 20  # Of the subgraphs that a message is followed through.

Places = tuple[int, ...]


class Message(dict[str, Any]):
    """A dict whose keys are also attributes, so that `.content` reads as on LangGraph."""

    # The index at which `add_messages` put it in this list, and then in each list that it came
    # from, such as a parent graph's. LangGraph recognises a message by a random id. These do
    # the same job, and are the same in every run.
    _places: Places
    __slots__ = ("__dict__", "__weakref__", "_places")  # A slot makes a message quicker to copy.

    content = property(itemgetter("content"))  # It is read often, and `__getattr__` is slow.

    def __getattr__(self, name: str) -> Any:
        if name in self:
            return self[name]
        if name == "tool_calls":
            return []
        if name.startswith("_"):  # Code asks for these on every write, and shows no error.
            raise AttributeError(name)
        raise AttributeError(
            tr("This message has no {name!r}. Its keys are {keys}.", name=name, keys=list(self))
        )

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("_"):
            super().__setattr__(name, value)
        else:
            self[name] = value

    def __copy__(self) -> Self:
        clone = type(self)(self)
        _set_places(clone, _places_of(self))
        return clone


# It sets `message._places` without the slow call of `Message.__setattr__`.
_set_places = vars(Message)["_places"].__set__


def add_messages(left: Any, right: Any) -> list[Any]:
    """A reducer: append each message, unless it replaces one with its id or is there already."""
    merged = [*left] if isinstance(left, list) else add_messages([], left)
    known = None  # The messages by their places, if that is needed.
    for message in right if isinstance(right, list) else [right]:
        # The usual case: a message that cannot be in the list yet.
        if type(message) is dict and "id" not in message:
            merged.append(_as_message(message, len(merged)))
        elif not isinstance(message, dict) and getattr(message, "type", None) == "remove":
            merged = _without(message.id, merged)  # It is LangChain's RemoveMessage.
            known = None
        else:
            if _places_of(message) and _id_of(message) is None:
                known = _by_places(merged) if known is None else known
                if known and _is_among(message, known):
                    continue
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
        raise ValueError(
            tr("{given!r} is not a message. Write {example}.", given=given, example=_EXAMPLE)
        )
    role = fields.get("role")
    for key in (*_NEEDED, "tool_call_id") if role == "tool" else _NEEDED:
        if key not in fields:
            raise ValueError(
                tr("The message {given!r} has no {key!r}. Add that key.", given=given, key=key)
            )
    if role not in _ROLES:
        raise ValueError(
            tr(
                "A message cannot have the role {role!r}. {suggestion}",
                role=role,
                suggestion=suggest(role, _ROLES),
            )
        )
    message = Message(fields)
    _set_places(message, (place, *_places_of(given)))
    return message


def _without(unwanted: str, messages: list[Any]) -> list[Any]:
    if unwanted == "__remove_all__":
        return []
    kept = [message for message in messages if _id_of(message) != unwanted]
    if len(kept) == len(messages):
        raise ValueError(
            tr(
                "No message has the id {id!r}, so none can be removed. kit does not create ids. "
                "Give a message an 'id' when you add it.",
                id=unwanted,
            )
        )
    return kept


def _place_of(message: Any, messages: list[Any]) -> int:
    wanted, end = _id_of(message), len(messages)
    if wanted is None:
        return end
    return next((at for at, old in enumerate(messages) if _id_of(old) == wanted), end)


def _by_places(messages: list[Any]) -> dict[Places, list[Any]]:
    """After a removal, two messages can have had the same place."""
    found: dict[Places, list[Any]] = {}
    for message in messages:
        found.setdefault(_places_of(message), []).append(message)
    return found


def _is_among(message: Any, known: dict[Places, list[Any]]) -> bool:
    """Is this one of the known messages, or a copy that has been through subgraphs since?"""
    places = _places_of(message)
    depths = range(min(len(places), _MOST_DEPTH))
    return any(message in known.get(places[depth:], ()) for depth in depths)


def _places_of(message: Any) -> Places:
    return getattr(message, "_places", ()) if isinstance(message, Message) else ()


def _id_of(message: Any) -> Any:
    return message.get("id") if isinstance(message, dict) else getattr(message, "id", None)
