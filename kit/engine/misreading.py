"""Advice for the errors that come of reading the state in the wrong way."""

from kit.engine.schema import Schema


def misreading(error: Exception, shown: Schema, whole: Schema) -> str | None:
    """What to write instead, for a function that is `shown` some or all of the `whole` state."""
    name = shown.cls.__name__
    match error:
        case KeyError(args=[str(key)]) if key in whole.keys and key not in shown.hints:
            if shown is not whole:
                return (
                    f"It is shown only the keys of {name}, because of an annotation. "
                    f"Annotate its parameter with {whole.cls.__name__} to read {key!r}."
                )
        case TypeError() if str(error) == f"{name!r} object is not subscriptable":
            return f"{name} is no dict. Write state.key, not state['key']."
        case AttributeError(obj=dict(), name=key) if key in shown.hints:
            return f"The state is a dict here. Write state[{key!r}], not state.{key}."
    return None
