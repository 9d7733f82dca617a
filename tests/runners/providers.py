"""Stand-ins for the servers of OpenAI and Anthropic, for tests with LangChain's real clients.

    with stand_in("openai", lambda request: Reply("Hello.")) as server:
        server.model().invoke("Hi")
        assert len(server.requests) == 1

A script gets the JSON body of a request, and returns a `Reply` or a `Refusal`. Like the real
servers, a stand-in refuses a conversation in which a tool call has no result.
"""

import json
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PROVIDERS = ["openai", "anthropic"]


@dataclass
class Reply:
    text: str = ""
    calls: tuple = ()  # Pairs of a tool's name and its arguments: a dict, or else their raw text.


@dataclass
class Refusal:
    status: int
    message: str


def has_tool_result(request):
    """Is the last message of this request a tool's result?"""
    last = request["messages"][-1]
    return last["role"] == "tool" or bool(_blocks(last, "tool_result"))


@contextmanager
def stand_in(provider, script):
    with StandIn(provider, script) as server:
        thread = threading.Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        try:
            yield server
        finally:
            server.shutdown()
            thread.join()


class StandIn(ThreadingHTTPServer):
    def __init__(self, provider, script):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.provider, self.script, self.requests = provider, script, []
        self.url = f"http://127.0.0.1:{self.server_port}"

    def model(self, **options):
        """The provider's real client, pointed at this server."""
        options = {"base_url": self.url, "api_key": "not-a-key", "max_retries": 0} | options
        if self.provider == "openai":
            from langchain_openai import ChatOpenAI

            return ChatOpenAI(model="gpt-stand-in", stream_usage=True, **options)
        from langchain_anthropic import ChatAnthropic

        return ChatAnthropic(model="claude-stand-in", **options)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        reply = _refusal_of_history(request["messages"]) or self.server.script(request)
        if isinstance(reply, Refusal):
            error = {"type": "invalid_request_error", "message": reply.message}
            self._send(reply.status, "application/json", json.dumps({"error": error}))
            return
        whole, events = _FORMS[self.server.provider](reply, request, len(self.server.requests))
        if request.get("stream"):
            self._send(200, "text/event-stream", "".join(f"{event}\n\n" for event in events))
        else:
            self._send(200, "application/json", json.dumps(whole))

    def _send(self, status, content_type, text):
        body = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


def _refusal_of_history(messages):
    asked, answered = set(), set()
    for message in messages:
        asked |= {call["id"] for call in message.get("tool_calls") or _blocks(message, "tool_use")}
        answered |= {block["tool_use_id"] for block in _blocks(message, "tool_result")}
        answered |= {message["tool_call_id"]} if message["role"] == "tool" else set()
    if unpaired := asked ^ answered:
        return Refusal(400, f"Each tool call needs one result: {', '.join(sorted(unpaired))}")
    return None


def _blocks(message, kind):
    content = message.get("content")
    return [block for block in content if block["type"] == kind] if type(content) is list else []


def _as_text(arguments):
    return arguments if isinstance(arguments, str) else json.dumps(arguments)


def _halves(text):
    return [text[: len(text) // 2], text[len(text) // 2 :]]


def _openai(reply, request, number):
    """The reply as one JSON body, and as the events of a stream."""
    calls = [
        {
            "index": at,
            "id": f"call_{number}_{at}",
            "type": "function",
            "function": {"name": name, "arguments": _as_text(arguments)},
        }
        for at, (name, arguments) in enumerate(reply.calls)
    ]
    head = {"id": f"chatcmpl-{number}", "created": number, "model": request["model"]}
    usage = {"prompt_tokens": 11, "completion_tokens": 7, "total_tokens": 18}
    finish = "tool_calls" if calls else "stop"
    message = {"role": "assistant", "content": reply.text, "tool_calls": calls or None}
    choice = {"index": 0, "message": message, "finish_reason": finish}
    whole = head | {"object": "chat.completion", "choices": [choice], "usage": usage}

    deltas = [{"role": "assistant", "content": ""}]
    deltas += [{"content": half} for half in _halves(reply.text)]
    deltas += [{"tool_calls": [call]} for call in calls]
    chunks = [{"choices": [{"index": 0, "delta": delta}]} for delta in deltas]
    chunks += [{"choices": [{"index": 0, "delta": {}, "finish_reason": finish}]}]
    chunks += [{"choices": [], "usage": usage}]
    head |= {"object": "chat.completion.chunk"}
    return whole, [*(f"data: {json.dumps(head | chunk)}" for chunk in chunks), "data: [DONE]"]


def _anthropic(reply, request, number):
    """The reply as one JSON body, and as the events of a stream."""
    blocks = [{"type": "text", "text": reply.text}] if reply.text else []
    blocks += [
        {"type": "tool_use", "id": f"toolu_{number}_{at}", "name": name, "input": arguments}
        for at, (name, arguments) in enumerate(reply.calls)
    ]
    head = {"id": f"msg_{number}", "type": "message", "role": "assistant"}
    head |= {"model": request["model"], "usage": {"input_tokens": 11, "output_tokens": 7}}
    stop = {"stop_reason": "tool_use" if reply.calls else "end_turn", "stop_sequence": None}

    events = [{"type": "message_start", "message": head | {"content": []}}]
    for at, block in enumerate(blocks):
        if block["type"] == "text":
            start = block | {"text": ""}
            deltas = [{"type": "text_delta", "text": half} for half in _halves(block["text"])]
        else:
            start = block | {"input": {}}
            deltas = [{"type": "input_json_delta", "partial_json": _as_text(block["input"])}]
        events += [{"type": "content_block_start", "index": at, "content_block": start}]
        events += [{"type": "content_block_delta", "index": at, "delta": each} for each in deltas]
        events += [{"type": "content_block_stop", "index": at}]
    events += [{"type": "message_delta", "delta": stop, "usage": head["usage"]}]
    events += [{"type": "message_stop"}]
    lines = [f"event: {event['type']}\ndata: {json.dumps(event)}" for event in events]
    return head | stop | {"content": blocks}, lines


_FORMS = {"openai": _openai, "anthropic": _anthropic}
