import json
import re

import pytest

from kit.examples import triage
from kit.examples.tickets import MODELS, TICKETS
from kit.models import ModelError, Recorded, ReplyError
from kit.models.recorded import BUNDLED
from scripts.record_replies import REQUESTS, SETTINGS, record

TICKET = next(iter(TICKETS))
STORED = (BUNDLED / f"{MODELS[0]}.json").read_text(encoding="utf-8")


def classify(model, ticket=TICKET):
    return model.invoke(triage.prompt(ticket), schema=triage.Classification)


def test_a_real_reply_is_replayed():
    assert classify(Recorded(MODELS[0])) == {
        "role": "assistant",
        "content": '{"problemType": "TECHNICAL", "confidence": 0.9}',
    }


@pytest.mark.parametrize(
    ("messages", "schema", "words"),
    [
        (triage.prompt("New"), triage.Classification, "no recorded request ends with 'Ticket: New"),
        (triage.prompt("长" * 500), triage.Classification, "ends with 'Ticket: 长长"),
        (triage.prompt(TICKET)[1:], triage.Classification, "the messages before 'Ticket: The app"),
        (triage.prompt(TICKET), None, "these messages were sent with schema=Classification"),
    ],
)
def test_a_request_that_was_not_recorded_is_told_how_it_differs(messages, schema, words):
    with pytest.raises(ModelError, match=f"was not recorded on this request: .*{words}"):
        Recorded(MODELS[0]).invoke(messages, schema=schema)


def test_a_server_field_in_a_request_does_not_stop_it_from_matching(tmp_path):
    messages = [{"role": "assistant", "content": "Hello."}, {"role": "user", "content": "Hi"}]
    question = {"messages": messages, "tools": [], "schema_name": None}
    recording = json.loads(STORED) | {"exchanges": [{"question": question, "content": "Yes?"}]}
    (tmp_path / "mine.json").write_text(json.dumps(recording), encoding="utf-8")
    messages[0]["reasoning_content"] = "Greet them."
    assert Recorded(tmp_path / "mine.json").invoke(messages).content == "Yes?"


def test_an_unknown_name_gets_the_nearest():
    with pytest.raises(ModelError, match="Did you mean 'SmolLM2-135M-Instruct'"):
        Recorded("smollm2-135m")


def test_a_byte_order_mark_and_crlf_change_nothing(tmp_path):
    path = tmp_path / "录音.json"
    path.write_text(STORED, encoding="utf-8-sig", newline="\r\n")
    assert classify(Recorded(path)) == classify(Recorded(MODELS[0]))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b'{"version": 2}', "version 2, and this kit reads version 1. Upgrade the kit."),
        (b'{"version": 1}', "is damaged"),
        (STORED.encode()[:500], "is damaged"),
        (STORED.encode("utf-16"), "is not UTF-8"),
    ],
    ids=["newer", "incomplete", "cut", "utf-16"],
)
def test_a_file_that_cannot_be_used_is_reported_and_kept(tmp_path, content, words):
    path = tmp_path / "mine.json"
    path.write_bytes(content)
    with pytest.raises(ModelError, match=re.escape(words)):
        Recorded(path)
    assert path.read_bytes() == content


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ModelError, match=r"gone\.json cannot be read"):
        Recorded(tmp_path / "gone.json")


@pytest.mark.slow
def test_the_script_records_unedited_with_the_settings_and_without_the_key(server, tmp_path):
    path = tmp_path / "mine.json"
    server.replies(" 好的 \n")
    record("tiny", path, server.url, "a test server")
    text = path.read_text(encoding="utf-8")
    assert json.loads(text).items() >= {"version": 1, "model": "tiny", "settings": SETTINGS}.items()
    assert server.key not in text
    assert len(server.bodies) == len(REQUESTS)
    assert classify(Recorded(path)).content == " 好的 \n"


@pytest.mark.slow
def test_a_reply_that_was_cut_off_is_replayed_as_one(server, tmp_path):
    server.replies('{"prob', "length")
    record("tiny", tmp_path / "mine.json", server.url, "a test server")
    with pytest.raises(ReplyError, match="cut off") as caught:
        classify(Recorded(tmp_path / "mine.json"))
    assert caught.value.text == '{"prob'


@pytest.mark.parametrize(
    ("name", "words"), [("old.json", "exists, and is kept"), ("no/new.json", "folder that exists")]
)
def test_the_script_checks_its_file_before_it_asks_anything(server, tmp_path, name, words):
    (tmp_path / "old.json").write_bytes(b"mine")
    with pytest.raises(SystemExit, match=words):
        record("tiny", tmp_path / name, server.url, "a test server")
    assert (tmp_path / "old.json").read_bytes() == b"mine"
    assert server.bodies == []
