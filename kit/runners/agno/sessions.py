"""Let a run use a private copy of a session, so that the user's database stays as it is."""

from copy import deepcopy
from typing import Any

from agno.db.base import AsyncBaseDb
from agno.db.in_memory import InMemoryDb

from kit.concurrency.callers_loop import wait_for


def saved_session(workflow: Any, session_id: str | None) -> Any:
    """The session as the workflow's database holds it now, if it holds one."""
    if workflow.db is None or session_id is None:
        return None
    if isinstance(workflow.db, AsyncBaseDb):
        return wait_for(workflow.aget_session(session_id))
    return deepcopy(workflow.get_session(session_id))


def use_private_db(workflow: Any, session: Any) -> None:
    """Give the watched copy of a workflow a database in memory, which holds only this session."""
    if workflow.db is None:
        return
    workflow.db = InMemoryDb()  # type: ignore[no-untyped-call]
    if session := deepcopy(session):
        workflow.save_session(session)
        for index, run in enumerate(session.runs or ()):
            workflow.save_run(run, session.session_id, session.user_id, run_index=index)
