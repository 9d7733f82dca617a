"""Check the input of `run`, or the changes of a fork, before any node runs."""

from kit.engine.support.errors import input_is_no_dict
from kit.record.snapshot import snapshot
from kit.record.stored import Values
from kit.rules.state import StateClass, as_update
from kit.text.errors import as_sentence, is_validation_error, validation_faults
from kit.text.names import START, join_sentences, suggest
from kit.text.translation import tr


def check_input(state_class: StateClass, given: object, onto: Values | None = None) -> None:
    """Raise a ValueError that lists all that is wrong. A fork gives the state `onto` to change."""
    values = as_update(given)
    if values is None:
        raise ValueError(input_is_no_dict(given))
    faults = [
        tr(
            "The state has no key {key!r}. {suggestion}",
            key=key,
            suggestion=suggest(key, state_class.hints),
        )
        for key in values
        if key not in state_class.hints
    ]
    if not faults:
        try:
            if onto is None:
                state_class.view(
                    state_class.merge(state_class.empty(), [(START, snapshot(values))])
                )
            else:
                state_class.view(onto | values)
        except Exception as error:
            faults = _faults_in(error)
    if faults:
        raise ValueError(
            tr(
                "The input does not fit {state}. {faults}",
                state=state_class.cls.__name__,
                faults=join_sentences(*faults),
            )
        )


def _faults_in(error: Exception) -> list[str]:
    if is_validation_error(error):
        return validation_faults(error)
    return [*getattr(error, "__notes__", []), as_sentence(str(error))]
