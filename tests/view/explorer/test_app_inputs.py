"""Which controls a LangGraph app gets, and what its runs are given."""

from typing import TypedDict

from kit import explore
from tests.runners.apps import chain


class Essay(TypedDict):
    topic: str
    draft: str
    tone: str
    words: int
    rounds: int


def write(state):
    return {"draft": state["topic"] * state["words"], "rounds": state.get("rounds", 3)}


def polish(state):
    return {"draft": f"{state['draft']} ({state.get('tone', 'plain')})"}


def state_after_run(explorer, **values):
    explorer.session.set_controls(values)
    explorer.session.button.click()
    return explorer.run.state


def test_only_inputs_get_controls_and_an_empty_optional_text_is_left_out():
    inner = chain(Essay, polish=polish).compile()
    explorer = explore(chain(Essay, write=write, finish=inner).compile())
    assert list(explorer.session.inputs.controls) == ["topic", "tone", "words", "max_steps"]
    state = state_after_run(explorer, topic="a", words=2)
    assert state == {"topic": "a", "words": 2, "draft": "aa (plain)", "rounds": 3}
    assert state_after_run(explorer, tone="warm")["draft"] == "aa (warm)"


def remember(state):
    state["seen"].append(state["input"])
    return state


def test_a_state_that_declares_no_keys_gets_controls_from_the_input():
    given = {"input": "tea", "seen": [], "max_steps": 2, "answer": None}
    explorer = explore(chain(dict, remember=remember).compile(), given)
    assert list(explorer.session.inputs.controls) == ["input", "max_steps"]
    state = state_after_run(explorer, input="cake")
    assert state == {"__root__": given | {"input": "cake", "seen": ["cake"]}}


def test_a_node_that_changes_its_input_does_not_change_the_next_run():
    given = {"input": "tea", "seen": []}
    schema = TypedDict("Visits", {"input": str, "seen": list})  # noqa: UP013
    explorer = explore(chain(schema, remember=remember).compile(), given)
    assert [state_after_run(explorer)["seen"] for _ in range(2)] == [["tea"], ["tea"]]
    assert given["seen"] == []
