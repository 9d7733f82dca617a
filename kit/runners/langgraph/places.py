"""The order of the tasks in one step of a LangGraph run."""

from typing import Any

from kit.record.steps import Task
from kit.runners.langgraph import internals

# A task's place in its step. Sorted places are in the order in which the writes apply:
#   (0, name)    an ordinary node
#   (1, number)  a worker, with the number of its Send
#   (2, path)    an error handler
Place = tuple[int, Any]


def place_of(name: str, config: dict[str, Any]) -> Place:
    """The place of a running task."""
    path = config["metadata"]["langgraph_path"]
    if "node_error_handler" in path:
        return 2, str(path)
    is_worker = path[0] == internals.SENT and len(path) == 3 and type(path[1]) is int
    return (1, path[1]) if is_worker else (0, name)


def with_places(tasks: tuple[Task, ...]) -> dict[Place, Task]:
    """The tasks of a recorded step, by their places."""
    workers = [task for task in tasks if task.send]
    by_place: dict[Place, Task] = {(0, task.node): task for task in tasks if not task.send}
    return by_place | {(1, at): task for at, task in enumerate(workers)}
