import json
import re
from pathlib import Path

import pytest

from kit import diagnose, draw, load_run
from kit.diagnosis.reasons import reasons
from kit.record.as_text import AsText
from kit.record.file import loading
from tests.record.shown import shown

# Users have files like this one. Never write it again: a new format gets a file of its own.
FORMAT_1 = Path(__file__).with_name("format_1.json")
CONTENT = FORMAT_1.read_bytes()


@pytest.fixture
def load(tmp_path):
    def write_and_load(content):
        (tmp_path / "run.json").write_bytes(content)
        return load_run(tmp_path / "run.json")

    return write_and_load


def test_a_file_of_format_1_opens_whole():
    run = load_run(FORMAT_1)
    assert repr(run) == "<Run failed: take → check + pack → pay>"
    assert str(run.error) == "ZeroDivisionError: division by zero"
    assert run.state["price"] == AsText("Decimal", "Decimal('2.50')")
    assert run.state["messages"][1].tool_calls[0].args == {"item": "茶"}
    assert [len(state["log"]) for state in run.replay()] == [32, 32, 65, 65]
    assert run.steps[1].tasks[0].inner.trace == ["note"]
    assert reasons(run, 1)[0].sentence == (
        "take went to check and pack because price was Decimal('2.50') and size was (1, 2)."
    )
    assert [finding.code for finding in diagnose(run)] == ["unknown_key", "duplicated_items"]
    assert 'data-node="pay"' in draw(run).svg


def test_the_calls_that_format_1_counted_come_back_with_no_content():
    run = load_run(FORMAT_1.with_name("format_1_calls.json"))
    assert [(call.kind, call.node, call.input or None) for call in run.calls] == [
        ("model", "ask", None),
        ("tool", "tools", None),
    ]
    assert "1 model call · 1 tool call · 9 tokens (7 in, 2 out)" in repr(draw(run))
    ask = run.steps[0].tasks[0]
    assert [str(each.error) for each in ask.earlier] == ["ConnectionError: The line is busy."]
    assert "calls" not in run.observed
    assert diagnose(run) == []
    calling = load_run(FORMAT_1.with_name("format_1_called_graph.json"))
    assert calling.steps[0].tasks[0].calls[0].nodes == ("note",)


def test_a_small_file_cannot_describe_a_huge_value(load):
    parts = ["x", *({"$tuple": [{"$part": number}] * 9} for number in range(20))]
    with pytest.raises(ValueError, match="a value has more than 100,000,000 items"):
        load(json.dumps(json.loads(CONTENT) | {"parts": parts}).encode())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_loads_the_same(encoding, load):
    text = json.dumps(json.loads(CONTENT), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert shown(load(text.encode(encoding))) == shown(load_run(FORMAT_1))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "cannot be read as JSON"),
        (CONTENT[:2000], "cannot be read as JSON"),
        (b"\x80\x04\x95 a pickle", "cannot be read as JSON"),
        (b"[" * 500_000, "it is nested too deeply"),
        (b"[]", "is not a saved run"),
        (b'{"version": 1}', "is not a saved run"),
        (b'{"format": "whichway-run", "version": 3}', "version 3, and this Whichway reads only"),
        (b'{"format": "whichway-run", "version": 1}', "is damaged: it has no list of parts"),
        (CONTENT.replace(b'"parts":[', b'"parts":[' + b"[" * 90 + b"]" * 90 + b","), "50 deep"),
        (
            CONTENT.replace(b'"applied":true', b'"applied":"yes"'),
            "is damaged: in history.applied, expected bool, but found str. Save the run again",
        ),
        (CONTENT.replace(b'"node":"pay"', b'"node":"pey"'), "an unknown node, 'pey'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_cause(content, message, load):
    with pytest.raises(ValueError, match=rf"run\.json .*{re.escape(message)}"):
        load(content)


def test_a_file_past_the_size_limit_is_refused(load, monkeypatch):
    monkeypatch.setattr(loading, "MOST_BYTES", len(CONTENT) - 1)
    with pytest.raises(ValueError, match="is too large"):
        load(CONTENT)


def places_in(data, path=()):
    keys = data if type(data) is dict else range(len(data)) if type(data) is list else ()
    for key in keys:
        yield (*path, key)
        yield from places_in(data[key], (*path, key))


@pytest.mark.slow
@pytest.mark.parametrize("wrong", ["removed", None, -1, "x", [], {}])
def test_one_wrong_part_anywhere_is_refused_or_does_no_harm(wrong, load):
    refused = 0
    places = places_in(json.loads(CONTENT))
    one_of_each_kind = {tuple(k for k in place if type(k) is str)[-2:]: place for place in places}
    for *path, key in one_of_each_kind.values():
        holder = document = json.loads(CONTENT)
        for each in path:
            holder = holder[each]
        holder[key] = wrong
        if wrong == "removed":
            del holder[key]
        try:
            run = load(json.dumps(document).encode())
        except ValueError as error:
            assert "run.json is " in str(error)
            refused += 1
        else:
            shown(run)
    assert refused > 40
