"""`Step`: one piece of work, which becomes one node."""

from collections.abc import Callable, Sequence
from typing import Any

from pydantic import BaseModel

from kit.engine.graph import CompiledGraph
from kit.models.interface import Model, check_schema
from kit.models.replies import parse_reply
from kit.patterns.block import Block, BuildContext
from kit.patterns.content import StepInput, StepOutput, as_text
from kit.patterns.lanes import WorkflowState
from kit.patterns.user_functions import require_function, with_result
from kit.record.code import name_of
from kit.record.snapshot import snapshot
from kit.record.stored import Values
from kit.text.translation import tr

Executor = Callable[[StepInput], Any]
Steps = Sequence[Block | Executor]


class Step(Block):
    """Call `executor(step_input)`, which returns a `StepOutput` or the content itself.

    A model is an executor too. It is sent `instructions` and the previous content, and with an
    `output_schema` its reply is parsed. Without a name, the step is named after its executor.
    """

    def __init__(
        self,
        name: str | None = None,
        *,
        executor: Executor | Model,
        instructions: str = "",
        output_schema: type[BaseModel] | None = None,
    ) -> None:
        super().__init__(name_of(executor) if name is None else name)
        self.executor = _as_executor(self.name, executor, instructions, output_schema)

    def wire(self, context: BuildContext, next_node: str) -> int:
        def execute(state: WorkflowState) -> Any:
            def finish(result: Any) -> Values:
                content = result.content if isinstance(result, StepOutput) else result
                current = context.lane.read(state)._replace(content=snapshot(content))
                return context.lane.finish(self.name, current)

            return with_result(self.executor(context.lane.step_input(state)), finish)

        context.add_node(self.name, execute)
        context.add_edge(self.name, next_node)
        return 1


def as_blocks(what: str, steps: Steps) -> list[Block]:
    """Check a list of steps, and turn each plain function in it into a Step."""
    if not isinstance(steps, (list, tuple)) or not steps:
        raise ValueError(
            tr("{what} must be a list of one or more steps, not {steps!r}.", what=what, steps=steps)
        )
    for step in steps:
        if not isinstance(step, Block) and not callable(step):
            raise TypeError(
                tr(
                    "{what} include {step!r}. Each must be a function, or a Step, Parallel, "
                    "Condition, Loop or Router.",
                    what=what,
                    step=step,
                )
            )
    return [step if isinstance(step, Block) else Step(executor=step) for step in steps]


def _as_executor(
    name: str, executor: Any, instructions: str, schema: type[BaseModel] | None
) -> Executor:
    what = tr("The executor of {name!r}", name=name)
    if isinstance(executor, CompiledGraph):
        raise TypeError(
            tr("{what} is a graph. Pass a function that runs it and returns its result.", what=what)
        )
    if hasattr(executor, "invoke") and not isinstance(executor, type):
        return _model_executor(executor, instructions, schema)
    require_function(what, executor, "step_input")
    if instructions or schema:
        raise TypeError(
            tr(
                "{what} is a function, and only a model takes instructions or an output_schema. "
                "Leave them out: a function can return a pydantic object itself.",
                what=what,
            )
        )
    function: Executor = executor
    return function


def _model_executor(model: Model, instructions: str, schema: type[BaseModel] | None) -> Executor:
    if schema is not None:
        check_schema(schema)

    def ask(step_input: StepInput) -> Any:
        previous = step_input.previous_step_content
        question = as_text(step_input.input if previous is None else previous)
        system = [{"role": "system", "content": instructions}] if instructions else []
        reply = model.invoke([*system, {"role": "user", "content": question}], schema=schema)
        return parse_reply(reply.content, schema) if schema else reply.content

    return ask
