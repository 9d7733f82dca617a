"""Advice for a function that read the state in the wrong way."""

from kit.rules.state import StateClass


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
