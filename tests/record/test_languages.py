"""A run is the same run in every language."""

import json
import re
from typing import TypedDict

import pytest
from pydantic import BaseModel

from kit import END, compare, diagnose, load_run, observe, rerun, survey
from kit.diagnosis.reasons import reasons
from kit.examples import pipeline, triage
from kit.models import ReplyError, Scripted, parse_reply
from kit.patterns import Case, Exclusive
from kit.text.translation import speaking
from tests.conformance.engines import ENGINES
from tests.diagnosis.graphs import count, wire

KIT, LANGGRAPH = ENGINES.values()
CHINESE = re.compile("[\u3000-\u9fff\uff00-\uffef]")


class Counted(BaseModel):
    count: int = 0


class Named(TypedDict):
    count: int
    name: str


def is_big(state):
    return state["count"] > 5


def routed(answer):
    return wire("START>a", routers=[("a", lambda state: answer, ["a", END])])


def gateway():
    return wire("START>a b>END", routers=[("a", Exclusive(Case("b", when=is_big), Case(END)))])


def asking(model):
    return wire("START>a a>END", a=lambda state: parse_reply(model.invoke("Hi").content, Counted))


ONE = {"count": 1}
FAILING = {
    "an undeclared answer": lambda: routed("typo"),
    "a write conflict": lambda: wire("START>a,b a>END b>END", a=count, b=count),
    "a refused value": lambda: wire("START>a a>END", schema=Counted, a=lambda s: {"count": "x"}),
    "a reply that does not fit": lambda: asking(Scripted(['{"count": "x"}'])),
    "a script that has run out": lambda: asking(Scripted([])),
    "advice after an error": lambda: wire(
        "START>a a>END", on=LANGGRAPH, schema=Named, a=lambda state: state["name"]
    ),
}
CASES = {name: (build, ONE) for name, build in FAILING.items()} | {
    "a gateway": (gateway, ONE),
    "blocks": (pipeline.build, "Tides in 2026"),
    "a reason in the state": (lambda: triage.build(Scripted(["Sure!"])), {"ticket": "Help"}),
}


def without_messages(data):
    """A saved run's data, without the message of any failure."""
    if isinstance(data, dict):
        return {k: without_messages(v) for k, v in data.items() if k != "failure"}
    return list(map(without_messages, data)) if isinstance(data, list) else data


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize(("first", "second"), [("zh", "en"), ("en", "zh")])
def test_a_run_saved_in_one_language_is_the_same_in_the_other(name, first, second, tmp_path):
    build, input = CASES[name]
    with speaking(first):
        run = observe(build(), input)
        run.save(tmp_path / "run.json")
    if name in FAILING:
        assert bool(CHINESE.search(run.failure.message)) == (first == "zh")
    saved = json.loads((tmp_path / "run.json").read_text(encoding="utf-8"))
    texts = json.dumps(without_messages(saved), ensure_ascii=False)
    if run.failure:  # A long message is stored as a part.
        texts = texts.replace(json.dumps(run.failure.message, ensure_ascii=False), "")
    assert not CHINESE.search(texts)

    with speaking(second):
        loaded, fresh = load_run(tmp_path / "run.json"), observe(build(), input)
        assert diagnose(loaded) == diagnose(fresh)
        assert compare(loaded, fresh).same
        assert compare(loaded, rerun(build(), loaded)).same


def test_two_errors_of_one_class_still_differ_across_languages():
    with speaking("zh"):
        run = observe(routed("typo"), ONE)
    assert not compare(run, observe(routed("other"), ONE)).same


def test_a_survey_counts_one_error_in_two_languages_as_one_cause():
    with speaking("zh"):
        run = observe(routed("typo"), ONE)
    [cause] = survey([run, observe(routed("typo"), ONE)]).failures
    assert cause.turns == 2


def test_the_reason_of_a_reply_error_is_data_and_its_message_is_translated():
    with speaking("zh"), pytest.raises(ReplyError) as raised:
        parse_reply("Sure!", Counted)
    assert raised.value.reason == "The reply holds no JSON object."
    assert str(raised.value) == "回复里没有 JSON 对象。"


def test_the_rules_of_a_gateway_are_worded_when_they_are_shown():
    run = observe(gateway(), ONE)
    with speaking("zh"):
        [reason] = reasons(run, 1)
    assert reason.conditions == [("若 is_big 则走 b", False), ("默认走 END", True)]


def test_rules_that_were_saved_in_words_still_open(tmp_path):
    file = tmp_path / "run.json"
    observe(gateway(), ONE).save(file)
    saved = json.loads(file.read_text(encoding="utf-8"))
    notes = saved["run"]["history"][1]["tasks"][0]["notes"]
    [note] = [each for each in notes if each["class"] == "Conditions"]
    note["results"] = [["b if is_big", False], ["END by default", True]]
    file.write_text(json.dumps(saved), encoding="utf-8")
    [reason] = reasons(load_run(file), 1)
    assert reason.conditions == [("b if is_big", False), ("END by default", True)]
