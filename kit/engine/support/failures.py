"""Record an exception from a node or a router, with its place and advice on common causes."""

from kit.engine.program import NodeAction, Program, RouterAction
from kit.engine.support.langgraph_objects import advice_on_langgraph_call
from kit.record.failure import Failure
from kit.rules.error_notes import with_note
from kit.rules.reading import advice_on_reading
from kit.text.errors import raised_in


def failure_in_task(
    error: Exception, program: Program, action: NodeAction, router: RouterAction | None
) -> Failure:
    node, router_name = action.node.name, router.router.name if router else None
    error = with_note(error, raised_in(node, router_name))
    seen = (router and router.argument_class) or action.argument_class or program.state_class
    advice = advice_on_reading(error, seen, program.state_class) or advice_on_langgraph_call(error)
    return Failure.of(with_note(error, advice) if advice else error, node, router_name)
