import json
import re
from datetime import date
from enum import Enum
from typing import Any, Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel, field_validator

from kit.models import ReplyError, parse_reply
from kit.models.find_json import MAX_DEPTH, MAX_LENGTH

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


class Score(BaseModel):
    score: float
    note: Any = None


GOOD = '{"score": 0.5}'
DRAFT = '{"score": 1}'


@pytest.mark.parametrize(
    "text",
    [
        GOOD,
        f"\ufeff{GOOD}\r\n",
        f"```json\r\n{GOOD}\r\n```",
        f"结果如下：{GOOD}。",
        f"It's a 5\" screen [1], so: {GOOD} Bye.",
        f"You asked for {{score}}: {GOOD}",
        f'<think>{{"score": 1}} or {{ perhaps</think>{GOOD}',
        f"A thought whose tag was in the prompt.</think>{GOOD}",
        f"<answer>{GOOD}</answer>",
        f"<think/><json>{GOOD}</json><reason>It is half.</reason>",
        f"{GOOD}<reasoning>Not {DRAFT}.</reasoning>",
        f"<thinking><reflection>No.</reflection>{DRAFT}</thinking>{GOOD}",
        GOOD + GOOD,
        '{"score": 0.5, "note": "é"} So: {\n  "note": "\\u00e9",\n  "score": 0.50\n}',
        '{"score": 0.5, "note": "</think>"}',
        '{"score": 0.5, "extra": [{"score": 1}]}',
        r'{"score": 0.5, "note": "} \" <think> ```json {\"score\": 1}``` \\"}',
    ],
)
def test_what_is_unambiguous_is_unwrapped(text):
    assert parse_reply(text, Score).score == 0.5


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (" \n", "The reply is empty."),
        ("Half.", "The reply holds no JSON object."),
        (f"<think>{GOOD}</think>", "The reply holds no JSON object."),
        (f"<think>{GOOD}", "opens a <think> block and never closes it"),
        (f"{GOOD}</think>Unsure.", "The reply holds no JSON object."),
        (f"<thinking><reflection></reflection>{GOOD}", "opens a <thinking> block and never"),
        (f'{{"note": "</think>", "inner": {GOOD}', "opens an object and never closes it"),
        (f"[{DRAFT}] <think></think> {GOOD}", "is a list"),
        (GOOD + DRAFT + GOOD, "holds 2 objects"),
        ('{"score": 1} {"score": true}', "holds 2 objects"),
        ('{"score": 1} {"score": 0, "score": 1}', "holds 2 objects"),
        (f"{{'score': 1}} I mean {GOOD}", "holds 2 objects"),
        (f'{GOOD} or rather {{"score": 0.', "opens an object and never closes it"),
        (f'{{"outer": {GOOD}', "opens an object and never closes it"),
        ('{"note": "cut}', "opens an object and never closes it"),
        (f'{GOOD}, "but": 1}}', "closes an object that it never opened"),
        (f"[{GOOD}]", "is a list"),
        (f"[1, {GOOD},", "is a list"),
        ("{'score': 1}", "not valid JSON: it goes wrong after '{'."),
        ('{"score": 1,}', "not valid JSON"),
        ('{"score": 1, "\\u0073core": 1}', "gives 'score' twice"),
        ('{"score": 1, "note": {"a": 1, "a": 2}}', "gives 'a' twice"),
        ('{"score": NaN}', "has 'NaN', which is not a usable number"),
        ('{"score": -Infinity}', "not a usable number"),
        ('{"score": 1e999}', "not a usable number"),
        pytest.param(f'{{"score": {"9" * 5000}}}', "not a usable number", id="long integer"),
        ('{"score": true}', "does not fit Score. score is True: Input should be a valid number."),
        ('{"score": "0.5"}', "score is '0.5'"),
        ('{"score": "NaN"}', "score is 'NaN'"),
        ("{}", "does not fit Score. score is missing."),
    ],
)
def test_all_else_is_refused_with_its_reason(text, reason):
    with pytest.raises(ReplyError, match=re.escape(reason)) as caught:
        parse_reply(text, Score)
    assert (caught.value.reason, caught.value.text) == (str(caught.value), text)


TAGS = [
    *((f"<{name}>", f"</{name}>") for name in ["think", "Thinking", "thought", "REASONING"]),
    *((f"<{name}>", f"</{name}>") for name in ["seed:think", "scratchpad", "inner_monologue"]),
    ('<analysis step="1">', "</analysis>"),
    ("[THINK]", "[/THINK]"),
    ("◁think▷", "◁/think▷"),
    ("<|begin_of_thought|>", "<|end_of_thought|>"),
    ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"),
]


@pytest.mark.parametrize(("opening", "closing"), TAGS)
def test_a_draft_in_a_reasoning_block_is_never_the_answer(opening, closing):
    for draft_only in (opening + DRAFT + closing, DRAFT + closing, opening + DRAFT):
        with pytest.raises(ReplyError):
            parse_reply(f"{draft_only} I cannot tell.", Score)


@pytest.mark.parametrize(("opening", "closing"), TAGS)
def test_the_answer_after_reasoning_is_found_with_or_without_the_opening_tag(opening, closing):
    for reasoning in (DRAFT, f"[{DRAFT}]", "a } or a [", '{"score": "cut', f"{DRAFT} or {{"):
        for start in (opening, ""):
            assert parse_reply(f"{start}{reasoning}\n{closing}\n{GOOD}", Score).score == 0.5


def test_types_that_json_spells_as_text_are_read():
    class Plan(BaseModel):
        day: date
        size: Enum("Size", {"BIG": "big"})
        pair: tuple[int, int]

    plan = parse_reply('{"day": "2030-01-02", "size": "big", "pair": [1, 2]}', Plan)
    assert (plan.day, plan.size.name, plan.pair) == (date(2030, 1, 2), "BIG", (1, 2))


@pytest.mark.parametrize("kind", [int, float | None, Literal[0, 1], Enum("Stars", {"ONE": 1})])
def test_a_boolean_is_no_kind_of_number(kind):
    class Rating(BaseModel):
        stars: list[kind]

    assert parse_reply('{"stars": [1]}', Rating).stars
    with pytest.raises(ReplyError, match=r"stars\.0 is True"):
        parse_reply('{"stars": [true]}', Rating)


def test_a_validator_that_trips_is_a_reply_error():
    class Shout(BaseModel):
        word: str
        upper = field_validator("word", mode="before")(lambda value: value.upper())

    with pytest.raises(ReplyError, match="A validator of Shout failed on the reply: AttributeErr"):
        parse_reply('{"word": 1}', Shout)


def test_a_message_in_place_of_its_text_is_the_callers_mistake():
    with pytest.raises(TypeError, match=r"Pass the reply's \.content"):
        parse_reply({"role": "assistant", "content": GOOD}, Score)


def test_the_limit_on_length():
    assert parse_reply(GOOD.ljust(MAX_LENGTH), Score).score == 0.5
    with pytest.raises(ReplyError, match=r"has 100,001 characters\. The limit is 100,000"):
        parse_reply(GOOD.ljust(MAX_LENGTH + 1), Score)


def test_the_limit_on_depth():
    def nested(depth):
        return f'{{"score": 1, "note": {"[" * (depth - 1)}{"]" * (depth - 1)}}}'

    assert parse_reply(nested(MAX_DEPTH), Score).score == 1
    with pytest.raises(ReplyError, match="nested more than 32 levels deep"):
        parse_reply(nested(MAX_DEPTH + 1), Score)


PIECES = [*'{}[]":,\\ \ud800', "<think>", "</think>", "```", '"score"', "1", "NaN", "true", GOOD]
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text('{}[]"\\`<think>/审\n'),
    lambda inner: st.lists(inner) | st.dictionaries(st.text('{}"a'), inner),
    max_leaves=8,
)


@pytest.mark.slow
@seeded
@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_gives_an_object_or_a_reason_that_can_be_printed(text):
    try:
        assert isinstance(parse_reply(text, Score), Score)
    except ReplyError as error:
        assert error.reason.encode().startswith(b"The reply")


@pytest.mark.slow
@seeded
@given(JSON, st.data())
def test_an_object_survives_wrapping_but_not_being_cut_short(note, data):
    text = json.dumps({"score": 1, "note": note}, ensure_ascii=False)
    assert parse_reply(f"<think>{{</think>So:\n```json\n{text}\n```", Score).note == note
    with pytest.raises(ReplyError):
        parse_reply(text[: data.draw(st.integers(0, len(text) - 1))], Score)
