import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class ChatServer(ThreadingHTTPServer):
    """Gives every request the answer last set, and keeps what it was sent."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.address = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.address}/v1"
        self.key = "sk-made-up-for-tests"
        self.bodies, self.authorizations = [], []
        self.awake = threading.Event()
        self.awake.set()
        self.blank_lines = 0  # How many to send before the answer, 0.02 s apart.
        self.replies("Hello.")

    def answers(self, status, text):
        self.status, self.text = status, text

    def replies(self, content, finish_reason="stop", **fields):
        choice = {"message": {"content": content, **fields}, "finish_reason": finish_reason}
        self.answers(200, json.dumps({"choices": [choice]}))


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.bodies.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.server.authorizations.append(self.headers["Authorization"])
        if not self.server.awake.is_set():
            self.server.awake.wait()
            return
        self.send_response(self.server.status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        with suppress(ConnectionError):  # The client may have stopped waiting.
            for _ in range(self.server.blank_lines):
                self.wfile.write(b"\n")
                time.sleep(0.02)
            self.wfile.write(self.server.text.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    """A server on the loopback address, which the usual variables point to."""
    with ChatServer() as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        monkeypatch.setenv("OPENAI_API_KEY", server.key)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.005]).start()
        yield server
        server.awake.set()
        server.shutdown()
