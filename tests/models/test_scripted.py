import pytest
from pydantic import BaseModel

from kit.models import ModelError, Scripted


def test_the_reply_depends_on_the_request_alone():
    model = Scripted(["one", "two"])
    first = model.invoke("Hi")
    assert first == {"role": "assistant", "content": "one"}
    assert model.invoke(["Hi", first, "And?"]).content == "two"
    assert model.invoke("Hi") == first


def test_running_out_says_so():
    with pytest.raises(ModelError, match="run out: reply 2 was asked for, and it holds 1"):
        Scripted(["one"]).invoke(["Hi", ("assistant", "one")])


def test_a_function_sees_the_whole_request():
    class Verdict(BaseModel):
        fine: bool

    def echo(request):
        return f"{request.messages[-1].content} {request.tools[0]([7])} {request.schema.__name__}"

    assert Scripted(echo).invoke("Hi", tools=[len], schema=Verdict).content == "Hi 1 Verdict"


def test_tool_calls_get_ids_that_differ_across_turns():
    model = Scripted(lambda request: {"tool_calls": [{"name": "a"}, {"name": "b"}]})
    first = model.invoke("Hi")
    calls = first.tool_calls + model.invoke(["Hi", first]).tool_calls
    assert [call["id"] for call in calls] == ["call_1_1", "call_1_2", "call_2_1", "call_2_2"]


def test_changing_a_reply_does_not_change_the_script():
    model = Scripted([{"tool_calls": [{"name": "a", "args": {"items": []}}]}])
    model.invoke("Hi").tool_calls[0]["args"]["items"].append(1)
    assert model.invoke("Hi").tool_calls[0]["args"] == {"items": []}


def test_a_lone_string_is_not_read_as_a_list_of_letters():
    with pytest.raises(TypeError, match=r"Write Scripted\(\['Hello'\]\)"):
        Scripted("Hello")


@pytest.mark.parametrize("reply", [None, {"confidence": 0.9}])
def test_a_reply_of_another_shape_is_refused_at_once(reply):
    with pytest.raises(TypeError, match=r"a string, or a dict with content.*use json\.dumps"):
        Scripted([reply])
