import json
import os
import re
import socket
import subprocess
import sys
import traceback

import pytest
from langgraph.graph.message import add_messages as langgraph_add_messages

from kit import add_messages
from kit.examples import agent, triage
from kit.models import ModelError, OpenAICompatible, ReplyError


def failure_of(server, **options):
    """The error's words, once it is seen that nothing about it gives the key away."""
    with pytest.raises(ModelError) as caught:
        OpenAICompatible("tiny", **{"max_retries": 0, **options}).invoke("Hi")
    assert server.key not in "".join(traceback.format_exception(caught.value))
    assert caught.value.__context__ is None or caught.value.__suppress_context__
    assert not isinstance(caught.value, ReplyError)
    return str(caught.value)


def call(arguments):
    return {"id": "c1", "function": {"name": "find_order", "arguments": arguments}}


def test_the_address_and_key_come_from_the_usual_variables(server):
    model = OpenAICompatible("tiny", settings={"temperature": 0})
    assert model.invoke("你好") == {"role": "assistant", "content": "Hello."}
    assert server.bodies == [
        {"model": "tiny", "messages": [{"role": "user", "content": "你好"}], "temperature": 0}
    ]
    assert server.authorizations == [f"Bearer {server.key}"]
    assert repr(model) == f"<OpenAICompatible: tiny at {server.address}>"


def test_a_local_server_needs_no_key(server, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY")
    assert OpenAICompatible("tiny", base_url=server.url).invoke("Hi").content == "Hello."


def test_the_schema_is_passed_on(server):
    OpenAICompatible("tiny").invoke("Hi", schema=triage.Classification)
    asked = server.bodies[0]["response_format"]
    assert asked["type"] == "json_schema"
    assert asked["json_schema"]["schema"]["required"] == ["problemType", "confidence"]


def test_tools_calls_and_results_go_there_and_back(server):
    server.replies(None, "tool_calls", tool_calls=[call('{"order_id": "A17"}')])
    run = agent.build(OpenAICompatible("tiny")).run({"messages": ["Hi"]}, max_steps=3)
    assert run.state["messages"][1].tool_calls == [
        {"name": "find_order", "args": {"order_id": "A17"}, "id": "c1"}
    ]
    tool = server.bodies[0]["tools"][0]["function"]
    assert (tool["name"], tool["description"]) == ("find_order", agent.find_order.__doc__)
    assert tool["parameters"]["properties"]["order_id"]["type"] == "string"
    _, asking, result = server.bodies[1]["messages"]
    assert asking["tool_calls"] == [{"type": "function", **call('{"order_id": "A17"}')}]
    assert (result["tool_call_id"], json.loads(result["content"])["item"]) == ("c1", "kettle")


@pytest.mark.parametrize("status", [200, 401])
def test_the_record_notes_a_live_call_and_holds_no_key(server, status):
    server.status = status
    run = triage.build(OpenAICompatible("tiny")).run({"ticket": "Help"})
    assert [call.name for call in run.calls if call.is_live] == ["tiny"]
    assert server.key not in repr((run.history, run.state))


@pytest.mark.parametrize(
    ("status", "words"),
    [
        (401, "refused the key (401). Check api_key or OPENAI_API_KEY."),
        (429, "reports too many requests, or no quota left (429). Wait, or check your plan."),
        (404, "answered 404: 'Nothing for [key]'. Check the model and settings."),
        (503, "answered 503: 'Nothing for [key]'. Try again later."),
    ],
)
def test_a_refusal_says_what_happened(server, status, words):
    server.answers(status, json.dumps({"error": {"message": f"Nothing for {server.key}"}}))
    assert failure_of(server) == f"The server at {server.address} {words}"


def test_a_403_quotes_the_server_and_hides_a_masked_key(server):
    masked = f"{server.key[:5]}***{server.key[-4:]}"
    server.answers(403, json.dumps({"error": {"message": f"{masked} has no access to `tiny`"}}))
    assert failure_of(server).endswith(
        "answered 403: '[key] has no access to `tiny`'. "
        "Check the model's name, and that your account may use that model."
    )


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"error": {"code": 502, "message": "Down"}}, "answered 502: 'Down'. Try again later."),
        ({"error": {"code": "429"}, "choices": None}, "too many requests"),
        ({"error": "Bad KEY"}, "reported an error: 'Bad [key]'"),
        ({"choices": [{"error": {"message": "Lost"}}]}, "reported an error: 'Lost'"),
        ({"choices": []}, "sent no reply: `choices` is empty"),
        ({"choices": None}, "sent no reply: `choices` is empty"),
        ({"choices": [{"message": {"content": 7}}]}, "choices.0.message.content has an unknown"),
    ],
)
def test_a_200_with_no_reply_names_its_own_cause(server, body, words):
    server.answers(200, json.dumps(body).replace("KEY", server.key))
    assert words in failure_of(server)


def test_content_in_parts_is_joined_without_the_thinking(server):
    thinking = {"type": "thinking", "thinking": [{"type": "text", "text": "Hmm."}]}
    server.replies([thinking, {"type": "text", "text": "Hel"}, {"type": "text", "text": "lo."}])
    assert OpenAICompatible("tiny").invoke("Hi").content == "Hello."


@pytest.mark.parametrize(("sent", "args"), [({"id": "订单"}, {"id": "订单"}), (None, {}), ("", {})])
def test_arguments_may_be_an_object_or_nothing(server, sent, args):
    server.replies(None, "tool_calls", tool_calls=[call(sent)])
    assert OpenAICompatible("tiny").invoke("Hi").tool_calls[0]["args"] == args


@pytest.mark.parametrize("reducer", [add_messages, langgraph_add_messages])
@pytest.mark.parametrize(("reasoning", "call_id"), [("Look it up.", "c1"), ("", "")])
def test_what_a_server_needs_back_is_sent_in_the_next_turn(server, reducer, reasoning, call_id):
    signature = {"google": {"thought_signature": "abc"}}
    calls = [call("{}") | {"id": call_id, "extra_content": signature}, call("{}") | {"id": "c2"}]
    server.replies(None, "tool_calls", tool_calls=calls, reasoning_content=reasoning, audio="x")
    model = OpenAICompatible("tiny")
    model.invoke(reducer([], ["Hi", model.invoke("Hi")]))
    calls[0]["id"] = call_id or "call_1_1"
    assert server.bodies[1]["messages"][1] == {
        "role": "assistant",
        "content": "",
        "reasoning_content": reasoning,
        "tool_calls": [each | {"type": "function"} for each in calls],
    }


def test_a_developer_message_is_sent_as_it_is(server):
    OpenAICompatible("tiny").invoke([("developer", "Be brief."), "Hi"])
    assert server.bodies[0]["messages"][0] == {"role": "developer", "content": "Be brief."}


@pytest.mark.slow
def test_a_server_that_keeps_sending_blank_lines_times_out_and_is_retried(server):
    server.blank_lines = 3
    assert OpenAICompatible("tiny").invoke("Hi").content == "Hello."
    server.blank_lines = 500
    assert "did not answer within 0.5 s" in failure_of(server, timeout=0.5, max_retries=1)
    assert len(server.bodies) == 3


def test_a_busy_server_is_asked_again(server):
    server.answers(429, "{}")
    assert "429" in failure_of(server, max_retries=2)
    assert len(server.bodies) == 3


def test_a_refused_connection_names_the_server_but_not_its_password(server):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        words = failure_of(server, base_url=f"http://me:{server.key}@{address}/v1")
    assert words.startswith(f"The server at {address} refused or dropped the connection.")


def test_a_time_out_says_how_long_it_waited(server):
    server.awake.clear()
    assert "did not answer within 0.05 s" in failure_of(server, timeout=0.05)


@pytest.mark.parametrize("text", ["<html>Sign in</html>", '{"status": "ok"}', "[]", ""])
def test_an_answer_that_is_no_completion_points_to_the_address(server, text):
    server.answers(200, text)
    assert "not with a chat completion. Check the base URL" in failure_of(server)


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        ({"content": None}, "The reply has no content and calls no tool."),
        ({"content": "{", "finish_reason": "length"}, "cut off at the limit on tokens"),
        ({"content": "", "finish_reason": "content_filter"}, "the server's content filter"),
        ({"content": "{}", "finish_reason": "model_length"}, "limit on the model's context"),
        ({"content": "{}", "finish_reason": "error"}, "cut off by an error on the server"),
        ({"content": "{}", "finish_reason": "insufficient_system_resource"}, "too busy"),
        ({"content": [{"type": "thinking", "thinking": []}]}, "The reply has no content"),
        ({"content": [{"type": "refusal", "refusal": "No."}]}, "The model refused: No."),
        ({"content": None, "tool_calls": [call([1])]}, "'find_order' with arguments that cannot"),
        ({"content": None, "refusal": "No."}, "The model refused: No."),
        ({"content": None, "tool_calls": [call('{"a')]}, "'find_order' with arguments that cannot"),
    ],
)
def test_a_reply_of_no_use_is_a_reply_error(server, reply, words):
    server.replies(**reply)
    with pytest.raises(ReplyError, match=re.escape(words)):
        OpenAICompatible("tiny").invoke("Hi")


def test_a_key_is_trimmed_and_a_garbled_one_is_refused(server):
    OpenAICompatible("tiny", api_key=f"{server.key}\r\n").invoke("Hi")
    assert "Copy it again" in failure_of(server, api_key=f"“{server.key}”")
    assert server.authorizations == [f"Bearer {server.key}"]


@pytest.mark.parametrize("url", ["127.0.0.1/v1", "http://127.0.0.1:port/v1"])
def test_a_base_url_that_is_no_address_is_refused(url):
    with pytest.raises(ModelError, match="not a web address"):
        OpenAICompatible("tiny", base_url=url)


def test_with_no_key_and_no_address_there_is_nobody_to_ask(monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    with pytest.raises(ModelError, match="There is no server to ask"):
        OpenAICompatible("tiny")


def test_without_the_library_it_says_how_to_get_it(server, monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    with pytest.raises(ModelError, match="pip install openai"):
        OpenAICompatible("tiny")


def test_a_key_in_the_environment_is_not_enough_to_use_it(server):
    program = (
        "import sys; from kit.examples import triage; from kit.models import Scripted;"
        "triage.build(Scripted(['?'])).invoke({'ticket': 'Help'}); print('openai' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
    assert server.bodies == []


@pytest.mark.skipif(
    not (os.environ.get("KIT_LIVE_MODEL") and os.environ.get("OPENAI_BASE_URL")),
    reason="set KIT_LIVE_MODEL and OPENAI_BASE_URL to ask a real model",
)
def test_a_real_model_gets_a_legal_route():
    model = OpenAICompatible(os.environ["KIT_LIVE_MODEL"], settings={"max_tokens": 80})
    run = triage.build(model).run({"ticket": "I was charged twice."})
    assert run.outcome == "finished", run.error
    assert run.state["reply"]
    assert run.trace in [["classify", "parse", to, "answer"] for to in triage.gateway.destinations]
