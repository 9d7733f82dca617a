"""List the public names and their parameters: `python -m tests.release.surface > FILE`.

Run it at a release, and keep the file in a folder that bears the commit's name.
"""

import inspect
import json
from importlib import import_module
from pkgutil import iter_modules, resolve_name

import kit.examples

WHOLE_MODULES = ["kit", "kit.patterns", "kit.models"]
WHOLE_MODULES += [f"kit.examples.{each.name}" for each in iter_modules(kit.examples.__path__)]
SINGLE_NAMES = """
    kit:load_ipython_extension kit.grading.trials:try_graph kit.grading.cases:try_call
    kit.grading.cases:Case kit.grading.inputs:grid kit.grading.inputs:generated
    kit.grading.exercise:load kit.grading.grader:grade kit.view.drive:drive_explorers
    kit.course.lab:JUPYTER_ARGS kit.course.saving:before_save
    kit.grading.answer:Answer.graph kit.grading.answer:Answer.build
    kit.grading.answer:Answer.function kit.grading.answer:Answer.value
    kit.grading.trials:Trial.require_path kit.grading.trials:Trial.require_state
    kit.grading.trials:Trial.resume kit.grading.cases:Call.require_result
    kit.grading.cases:Case.require kit.grading.cases:Case.require_equal kit.grading.cases:Case.fail
    kit:StateGraph.add_node kit:StateGraph.add_edge kit:StateGraph.add_conditional_edges
    kit:StateGraph.set_entry_point kit:StateGraph.set_finish_point kit:StateGraph.compile
    kit.examples.refund:graph.run kit.examples.refund:graph.invoke
    kit.examples.refund:graph.ainvoke kit.examples.refund:graph.stream
    kit.examples.refund:graph.get_graph kit.patterns:Workflow.run kit.models:Scripted.invoke
    kit.models:Recorded.invoke kit.models:OpenAICompatible.invoke
""".split()  # noqa: SIM905


def public_names():
    for module in WHOLE_MODULES:
        yield from (f"{module}:{name}" for name in getattr(import_module(module), "__all__", []))
    yield from SINGLE_NAMES


def parameters_of(name):
    """Each parameter as "name KIND" or "name KIND default". None if it takes no arguments."""
    try:
        parameters = inspect.signature(resolve_name(name)).parameters.values()
    except (TypeError, ValueError):
        return None
    return [f"{each.name} {each.kind.name} {_default_of(each)}".strip() for each in parameters]


def _default_of(parameter):
    if parameter.default is parameter.empty:
        return ""
    is_literal = isinstance(parameter.default, str | int | float | None)
    return repr(parameter.default) if is_literal else "..."


if __name__ == "__main__":
    print(json.dumps({name: parameters_of(name) for name in public_names()}, indent=1))
