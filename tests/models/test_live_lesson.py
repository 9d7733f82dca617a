"""Lesson 13's cell for a real model always says why a ticket was not answered."""

import pytest

from kit.catalog.folders import BUNDLED, lesson_files
from kit.course.notebooks import code_cells, read_notebook
from kit.models import ModelError


def run_live_cell():
    lesson = next(file for file in lesson_files(BUNDLED) if file.name.startswith("13_"))
    sources = [cell.source for cell in code_cells(read_notebook(lesson))]
    setup = sources[: next(at for at, code in enumerate(sources) if "def wire(" in code) + 1]
    live = next(code for code in sources if 'MODEL_NAME = ""' in code)
    program = "\n".join([*setup, live.replace('MODEL_NAME = ""', 'MODEL_NAME = "tiny"')])
    exec(program.replace("%load_ext kit", ""), {"__name__": "__main__"})


def test_a_server_that_refuses_the_schema_stops_the_cell(server, capsys):
    server.answers(400, '{"error": {"message": "response_format is not supported"}}')
    with pytest.raises(ModelError, match="response_format is not supported"):
        run_live_cell()
    assert "hand_over" not in capsys.readouterr().out


def test_each_ticket_that_is_handed_over_has_its_reason(server, capsys):
    server.replies("I would rather not say.")
    run_live_cell()
    printed = capsys.readouterr().out
    assert printed.count("classify → hand_over") == printed.count("holds no JSON object") == 3
