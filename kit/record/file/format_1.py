"""Bring the data of a run from format 1 to format 2.

Format 1 only counted calls and retries, in notes. They become calls and attempts with no content.
"""

from typing import Any

from kit.record.file.format import expect


def upgrade(run: Any) -> Any:
    """The data of a run in today's format. What it does not know, it leaves for the reader."""
    for step in expect(expect(run, dict).get("history"), list):
        for task in expect(expect(step, dict).get("tasks"), list):
            _upgrade_task(expect(task, dict))
    observed = expect(run.get("observed"), list)
    return run | {"observed": [fact for fact in observed if fact != "calls"]}


def _upgrade_task(task: dict[str, Any]) -> None:
    notes = expect(task.get("notes", []), list)
    task |= {"notes": [], "calls": [], "earlier": []}
    if task.get("inner"):
        task["inner"] = upgrade(task["inner"])
    for note in notes:
        place = {"node": task.get("node"), "router": expect(note, dict).get("router")}
        match note:
            case {"note": "ModelCall", "model": name}:
                tokens = {key: count for key, count in note.items() if type(count) is int}
                reply = {"$chat": {"role": "assistant", "text": "", **tokens}}
                task["calls"].append({"class": "ModelCall", "name": name, "output": reply, **place})
            case {"note": "ToolCall", "tool": name}:
                task["calls"].append({"class": "ToolCall", "name": name, **place})
            case {"note": "GraphCall", "nodes": nodes}:
                task["calls"].append({"class": "GraphCall", "name": "", "nodes": nodes, **place})
            case {"note": "Retried", "error": str(error)}:
                kind, _, message = error.partition(": ")
                start = {key: task.get(key) for key in ("node", "began")}
                failure = {"kind": kind, "message": message, **place}
                task["earlier"].append(
                    start | {"ended": start["began"], "writes": {}, "edges": [], "failure": failure}
                )
            case _:
                task["notes"].append({"class": note.pop("note", None), **note})
