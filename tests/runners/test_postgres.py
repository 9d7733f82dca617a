"""LangGraph's checkpointers and stores on a real PostgreSQL."""

import pytest
from langgraph.checkpoint.postgres import PostgresSaver

from kit import observe, read_thread
from tests.runners.apps import THREAD, approval

pytestmark = pytest.mark.slow


def test_a_plain_checkpointer(postgres):
    with PostgresSaver.from_conn_string(postgres) as saver:
        saver.setup()
        app = approval().compile(checkpointer=saver)
        run = observe(app, {"n": 5}, THREAD).resume("yes")
        assert [each.state for each in read_thread(app, THREAD)] == [run.state]
