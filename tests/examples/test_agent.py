import pytest

from kit import interrupt
from kit.examples import agent
from kit.models import Scripted

QUESTION = {"messages": [{"role": "user", "content": "Where is order A17?"}]}
FIND = {"name": "find_order", "args": {"order_id": "A17"}}
TRACK = {"name": "track_parcel", "args": {"parcel": "P-204"}}


def calling(*calls):
    return {"tool_calls": calls}


def test_an_answer_at_once_runs_no_tool():
    assert agent.build(Scripted(["No idea."])).run(QUESTION).trace == ["model"]


def test_two_tool_rounds_take_five_steps():
    graph = agent.build(Scripted([calling(FIND), calling(TRACK), "On its way."]))
    run = graph.run(QUESTION, max_steps=5)
    assert (run.outcome, run.trace) == ("finished", ["model", "tools", "model", "tools", "model"])
    assert [message.content for message in run.state["messages"][2:]] == [
        '{"item": "kettle", "amount": 80, "parcel": "P-204"}',
        "",
        "out for delivery",
        "On its way.",
    ]


def test_each_call_of_a_round_gets_its_own_result():
    run = agent.build(Scripted([calling(FIND, TRACK), "Done."])).run(QUESTION)
    _, asking, *results, _ = run.state["messages"]
    assert [result.tool_call_id for result in results] == [call["id"] for call in asking.tool_calls]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ({"name": "pay"}, "Error: There is no tool pay. The tools are: find_order, track_parcel."),
        ({**FIND, "args": {"order_id": "Z9"}}, "Error: There is no order Z9."),
        ({**TRACK, "args": {"parcel": "A17"}}, "Error: There is no parcel A17."),
        ({**FIND, "args": {"id": "A17"}}, "unexpected keyword argument 'id'"),
    ],
)
def test_a_mistake_goes_back_to_the_model(call, words):
    run = agent.build(Scripted([calling(call), "Sorry."])).run(QUESTION)
    assert run.trace == ["model", "tools", "model"]
    assert words in run.state["messages"][2].content


def test_a_model_that_never_answers_meets_the_step_limit():
    run = agent.build(Scripted(lambda request: calling(FIND))).run(QUESTION, max_steps=4)
    assert (run.outcome, run.trace) == ("step_limit", ["model", "tools"] * 2)


def test_a_tool_can_wait_for_a_person():
    def ask():
        return interrupt("May I?")

    run = agent.build(Scripted([calling({"name": "ask"}), "Done."]), tools=[ask]).run(QUESTION)
    assert run.question == "May I?"
    assert run.resume("Yes.").state["messages"][2].content == "Yes."


def test_the_run_holds_each_call_of_the_model_and_of_a_tool():
    calls = [{"name": "find_order", "args": {"order_id": each}} for each in ("A17", "Z9")]
    run = agent.build(Scripted([{"tool_calls": calls}, "Done."])).run({"messages": ["Hi"]})
    first, found, failed, last = run.calls
    assert [tool.name for tool in first.tools] == ["find_order", "track_parcel"]
    assert (found.node, found.id, found.input) == ("tools", "call_1_1", {"order_id": "A17"})
    assert found.output == agent.ORDERS["A17"]
    assert (failed.ending, str(failed.error)) == ("raised", "There is no order Z9.")
    assert (len(last.input), last.output.text) == (4, "Done.")


def test_a_tool_that_waits_for_a_person_is_paused_and_has_not_failed():
    def approve():
        return interrupt("May I?")

    model = Scripted([{"tool_calls": [{"name": "approve"}]}, "Done."])
    run = agent.build(model, tools=[approve]).run({"messages": ["Hi"]}).resume("yes")
    tools = [(call.ending, call.output) for call in run.calls if call.kind == "tool"]
    assert tools == [("paused", None), ("returned", "yes")]
