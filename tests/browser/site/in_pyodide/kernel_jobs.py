"""What the tests do inside Pyodide, with JupyterLite's own kernel."""

import sys
from importlib import import_module

from pyodide_kernel import ipython_shell as shell
from pyodide_kernel import kernel_instance as kernel
from verdict_fields import fields_of

from kit.catalog.course import read_course
from kit.grading.grader import grade
from kit.grading.limits import Limits
from kit.view.explorer import open_explorers


async def verdicts(answers):
    """Grade each (exercise, source, limits)."""
    course = read_course()
    _listen()
    return [
        fields_of(grade(course.exercise(name), source, limits=Limits(**limits)))
        for name, source, limits in answers
    ]


async def notebooks(cell_lists):
    """Run each list of cells with no names from the one before, and return what each cell shows."""
    results, at_start = [], dict(shell.user_ns)
    for cells in cell_lists:
        results.append([await _run(cell) for cell in cells])
        open_explorers.explorers.clear()
        shell.user_ns.clear()
        shell.user_ns.update(at_start)
    return results


async def checkpoints(_):
    _listen()
    return import_module("checkpoint_values").stored_and_loaded()


async def _run(cell):
    shown = _listen()
    result = await kernel.run(cell)
    return shown | {"error": "\n".join(result.get("traceback", []))}


def _listen():
    """Collect what the kernel would send to the page from now on."""
    shown = {"text": "", "stderr": "", "metadata": {}, "updates": []}

    def on_update(data, *_):
        shown["updates"].append(data.get("text/plain"))

    def on_stream(name, text):
        shown["stderr" if name == "stderr" else "text"] += text

    def on_display(data, metadata, *_):
        shown["text"] += data.get("text/plain", "")
        shown["metadata"] |= metadata or {}

    sys.stdout.publish_stream_callback = sys.stderr.publish_stream_callback = on_stream
    shell.display_pub.display_data_callback = on_display
    shell.display_pub.update_display_data_callback = on_update
    shell.displayhook.publish_execution_result = lambda _, *output: on_display(*output)
    shell.send_comm = lambda *_: None
    kernel._parent_header = {"header": {}}
    return shown
