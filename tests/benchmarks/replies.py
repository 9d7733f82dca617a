"""Is `parse_reply` linear? `python -m tests.benchmarks.replies`. Exits 1 if it is not.

Each awkward reply is timed at the limit on length and at a tenth of it, best of seven tries.
"""

import sys
from contextlib import suppress
from timeit import repeat

from pydantic import BaseModel

from kit.models import ReplyError, parse_reply
from kit.models.find_json import MAX_LENGTH

MOST = 20  # Linear work grows 10 times, and quadratic work 100 times.

# What opens the reply, what is repeated, and what closes it.
SHAPES = {
    "chatter": ("", "so ", '{"items": []}'),
    "many objects": ("", "{}", ""),
    "many thoughts": ("", "<think></think>", ""),
    "many placeholders": ("", "{a}", ""),
    "open thoughts": ("", "<think>", ""),
    "closing tags": ("", "{}</think>", ""),
    "broken drafts": ("", '{\\"</think>', ""),
    "wrong closing tags": ("<think>", "</thought>", ""),
    "unfinished tags": ("}", "<think a", ""),
    "quotes after a brace": ('} "', '\\"', ""),
    "open string": ('{"items": "', '\\"', ""),
    "open placeholder": ("{", "a", ""),
    "long list": ('{"items": [', "1,", "1]}"),
}


class Items(BaseModel):
    items: list[int]


def seconds(shape, length):
    opening, piece, closing = shape
    text = opening + piece * ((length - len(opening + closing)) // len(piece)) + closing

    def parse():
        with suppress(ReplyError):
            parse_reply(text, Items)

    return min(repeat(parse, number=1, repeat=7))


if __name__ == "__main__":
    growths = []
    for name, shape in SHAPES.items():
        short, long = seconds(shape, MAX_LENGTH // 10), seconds(shape, MAX_LENGTH)
        growths.append(long / short)
        print(f"{name:18} {long * 1000:6.1f} ms, {long / short:4.1f} times that of a tenth")
    sys.exit(max(growths) > MOST)
