from kit.grading.trials import try_graph
from kit.grading.words import in_turn, tr

LOST = tr("A lost message does not mean that the lock is broken. Try up to 3 times.")
JAMMED = tr("A jammed lock must get a mechanic, and must not be tried again.")


def check(answer):
    jammed = answer.value("Jammed", type)
    try_lock(answer, "tunnel", [ConnectionError, None], "riding", LOST)
    try_lock(answer, "park", [None], "riding", tr("A lock that opens must start the ride."))
    try_lock(answer, "rusty", [jammed], "broken", JAMMED)
    try_lock(answer, "bridge", [ConnectionError, ConnectionError, None], "riding", LOST)
    try_lock(answer, "tunnel", [ConnectionError, jammed], "broken", JAMMED)
    rule = tr("After 3 lost messages, the run must fail with the `ConnectionError`.")
    try_lock(answer, "cellar", [ConnectionError] * 3, ConnectionError, rule)
    for error in (KeyError, RuntimeError):
        try_lock(answer, "park", [error], error, tr("Any other error must fail the run at once."))


def try_lock(answer, bike, errors, expected, rule):
    """`errors` has what each attempt raises. `expected` is a status, or a type of error."""
    attempts = []

    def open_lock(name):
        attempts.append(name)
        if len(attempts) <= len(errors) and (error := errors[len(attempts) - 1]):
            raise error

    story = in_turn(
        tr("raises {error}", error=error.__name__) if error else tr("opens") for error in errors
    )
    trial = try_graph(
        answer.build(open_lock, nodes=["send_mechanic"]),
        {"bike": bike},
        given=tr("bike={bike!r}, whose lock {events}", bike=bike, events=story),
        outcome=("finished", "failed"),
    )
    if isinstance(expected, str):
        trial.require_state({"status": expected}, rule)
    else:
        trial.require(isinstance(trial.run.error, expected), rule)
    trial.require_equal(tr("attempts"), len(attempts), len(errors), rule)
    trial.require(set(attempts) == {bike}, tr("Open the lock of the bike that the input names."))
    trial.require(
        ("send_mechanic" in trial.run.trace) == (expected == "broken"),
        tr("`send_mechanic` must run for a jammed lock, and for no other."),
    )
