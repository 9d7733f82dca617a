from pathlib import Path

APP = """
from typing import TypedDict
from kit import END, START, StateGraph

builder = StateGraph(TypedDict("State", {"n": int}))
builder.add_node("a", lambda state: {}).add_edge(START, "a").add_edge("a", END)
"""


def test_a_command_runs_in_the_kernel_and_sees_an_edit(start_kernel, tmp_path, capsys):
    ipython = start_kernel(tmp_path)
    file = Path("我的 app.py")
    file.write_text(APP + "graph = builder.add_node('b', len).compile()", encoding="utf-8")
    assert ipython.run_cell('%kit diagnose "我的 app.py:graph"  # Check it.').success
    assert "unreachable" in capsys.readouterr().out
    file.write_text(APP + "graph = builder.compile()", encoding="utf-8")
    assert ipython.run_cell('%kit diagnose "我的 app.py:graph"').success
    assert "unreachable" not in capsys.readouterr().out
