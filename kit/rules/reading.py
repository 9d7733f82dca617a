"""Advice for a function that read the state in the wrong way."""

from kit.rules.state import StateClass
from kit.text.translation import tr


def advice_on_reading(error: Exception, seen: StateClass, whole: StateClass) -> str | None:
    """What to write instead, if the function read the state in the wrong way."""
    name = seen.cls.__name__
    match error:
        case KeyError(args=[str(key)]) if key in whole.all_hints and key not in seen.hints:
            if seen is not whole:
                return tr(
                    "It receives only the keys of {name}, because of an annotation. Annotate its "
                    "parameter with {whole} to read {key!r}.",
                    name=name,
                    whole=whole.cls.__name__,
                    key=key,
                )
        case TypeError() if error.args == (f"{name!r} object is not subscriptable",):
            return tr("{name} is not a dict. Write state.key, not state['key'].", name=name)
        case AttributeError(obj=dict(), name=key) if key in seen.hints:
            return tr("The state is a dict here. Write state[{key!r}], not state.{key}.", key=key)
    return None
