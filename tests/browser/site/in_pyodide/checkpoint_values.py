"""What LangGraph's serializer makes of many kinds of value, as JSON for both Pythons."""

import datetime as dt
import random
from collections import OrderedDict, defaultdict, deque, namedtuple
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, IntEnum, StrEnum
from uuid import UUID

from langchain_core.messages import AIMessage, ToolMessage
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.types import Command, Interrupt, Send
from pydantic import BaseModel

Colour, Size, Mood = Enum("Colour", "RED"), IntEnum("Size", "BIG"), StrEnum("Mood", "GLAD")
Point = namedtuple("Point", "x y")
Text, Count, Ratio, Pair = (type("Own", (base,), {}) for base in (str, int, float, tuple))


@dataclass(frozen=True)
class Room:
    number: int


class Guest(BaseModel):
    name: str


MOMENT = dt.datetime(2030, 1, 2, 3, 4, 5, 600)
KEYS = [
    *(None, True, 0, -1, 255, 2**32, 2**64 - 1, -(2**63), 1.5, "", "中文", "a" * 300, b"\0"),
    *(Colour.RED, Size.BIG, Mood.GLAD, UUID(int=7), (1, ("a", None)), Text("a"), Count(3)),
    *(MOMENT, MOMENT.replace(tzinfo=dt.UTC), MOMENT.date(), MOMENT.time()),
]
STORABLE = [
    *KEYS,
    *(float("inf"), "a\ud800b", bytearray(b"a"), Decimal("1.10"), {1}, frozenset([2]), deque([1])),
    *(Point(1, 2), Room(7), Guest(name="Ana"), OrderedDict(a=1), defaultdict(list, a=[1])),
    *(ValueError("no"), dt.timedelta(days=1), Send("a", {"b": 1}), Command(goto="a")),
    AIMessage("", id="1", tool_calls=[{"name": "pay", "args": {"euros": 2}, "id": "2"}]),
    ToolMessage("paid", tool_call_id="2", id="4"),
    Interrupt("Sure?", id="3"),
]
ENDLESS = []
ENDLESS.append(ENDLESS)
UNSTORABLE = [2**64, -(2**63) - 1, object(), print, Ratio(1), Pair([1]), ENDLESS, {Room(1): 1}]


def nested(chance, levels):
    if not levels:
        return chance.choice(STORABLE)
    items = [nested(chance, chance.randrange(levels)) for _ in range(chance.choice([0, 2, 17]))]
    return chance.choice([items, tuple(items), {chance.choice(KEYS): item for item in items}])


def stored_and_loaded():
    chance = random.Random(1)
    values = [*STORABLE, *UNSTORABLE, *({key: 1} for key in KEYS)]
    return [_round_trip([value]) for value in [*values, *(nested(chance, 3) for _ in range(40))]]


def _round_trip(value):
    serializer = JsonPlusSerializer(allowed_msgpack_modules=None)
    try:
        kind, content = serializer.dumps_typed(value)
    except TypeError as error:
        return str(error)
    return [content.hex(), ascii(serializer.loads_typed((kind, content)))]
