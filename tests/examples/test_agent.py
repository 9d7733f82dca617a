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
