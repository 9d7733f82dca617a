"""With tracing on, only a user's own run is sent to a stand-in for LangSmith."""

import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from langchain_core.runnables import RunnableLambda
from langsmith.utils import get_env_var, tracing_is_enabled

from kit.catalog.course import read_course
from kit.catalog.manifest import read_manifest, write_manifest
from kit.grading.exercise import load
from kit.view.notebook.telemetry import SWITCHES
from tests.view.notebook.cells import shown

SPELLINGS = [name for name in SWITCHES if "TRACING" in name]
NOTEBOOK = """
from IPython import InteractiveShell
InteractiveShell.instance().run_line_magic("load_ext", "kit")

from langchain_core.tracers.langchain import wait_for_all_tracers
from langgraph.graph import START, MessagesState, StateGraph
from kit import observe

builder = StateGraph(MessagesState).add_node("greet", lambda state: {"messages": ["Hello"]})
assert observe(builder.add_edge(START, "greet").compile(), {"messages": []}).state["messages"]
wait_for_all_tracers()
"""


@pytest.fixture
def langsmith(monkeypatch):
    """The methods of the requests that a stand-in has had. Tracing points at it, but is not on."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.command)
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b"{}")

        do_POST = do_PATCH = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("LANGSMITH_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("LANGSMITH_API_KEY", "stand-in")
        for name in SWITCHES:
            monkeypatch.setenv(name, "")  # So that the test's end removes what a lesson has set.
            monkeypatch.delenv(name)
        get_env_var.cache_clear()
        yield requests
        server.shutdown()
    get_env_var.cache_clear()


@pytest.mark.slow
@pytest.mark.parametrize("is_lesson", [True, False])
def test_only_a_users_own_notebook_is_traced(langsmith, tmp_path, is_lesson):
    if is_lesson:
        (tmp_path / read_course().lesson("14").file).touch()
    tracing = {"LANGSMITH_TRACING": "true", "IPYTHONDIR": str(tmp_path)}
    command = [sys.executable, "-c", NOTEBOOK]
    subprocess.run(command, cwd=tmp_path, env=os.environ | tracing, check=True)
    assert langsmith == [] if is_lesson else "POST" in langsmith


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_each_spelling_is_off_anywhere_in_a_workspace(
    langsmith, start_kernel, tmp_path, monkeypatch, spelling
):
    monkeypatch.setenv(spelling, "true")
    assert tracing_is_enabled()
    write_manifest(tmp_path, read_manifest(tmp_path))
    (tmp_path / "backups").mkdir()
    start_kernel(tmp_path / "backups")
    assert not tracing_is_enabled()
    assert RunnableLambda(str).invoke(1) == "1"  # LangChain refuses the oldest spelling by itself.


def test_an_exercise_is_not_traced_in_any_folder(langsmith, start_kernel, tmp_path, monkeypatch):
    monkeypatch.setenv("LANGSMITH_TRACING", "true")
    shell = start_kernel(tmp_path)
    assert tracing_is_enabled()
    shown(shell, f"%%exercise revision_limit\n{load('revision_limit').starter}")
    assert not tracing_is_enabled()
