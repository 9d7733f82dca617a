"""Record an exception from a node or a router, with its place and advice on common causes."""

from kit.engine.program import NodeAction, Program, RouterAction
from kit.engine.state import StateClass
from kit.engine.support.error_notes import with_note
from kit.engine.support.langgraph_objects import advice_on_langgraph_call
from kit.record.failure import Failure
from kit.text.errors import raised_in


def failure_in_task(
    error: Exception, program: Program, action: NodeAction, router: RouterAction | None
) -> Failure:
    node, router_name = action.node.name, router.router.name if router else None
    error = with_note(error, raised_in(node, router_name))
    seen = (router and router.argument_class) or action.argument_class or program.state_class
    advice = advice_on_reading(error, seen, program.state_class) or advice_on_langgraph_call(error)
    return Failure.of(with_note(error, advice) if advice else error, node, router_name)


def advice_on_reading(error: Exception, seen: StateClass, whole: StateClass) -> str | None:
    """What to write instead, if the function read the state in the wrong way."""
    name = seen.cls.__name__
    match error:
        case KeyError(args=[str(key)]) if key in whole.all_hints and key not in seen.hints:
            if seen is not whole:
                return (
                    f"It receives only the keys of {name}, because of an annotation. "
                    f"Annotate its parameter with {whole.cls.__name__} to read {key!r}."
                )
        case TypeError() if error.args == (f"{name!r} object is not subscriptable",):
            return f"{name} is not a dict. Write state.key, not state['key']."
        case AttributeError(obj=dict(), name=key) if key in seen.hints:
            return f"The state is a dict here. Write state[{key!r}], not state.{key}."
    return None
