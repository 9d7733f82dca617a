from kit.grading.cases import Case, try_call
from kit.grading.words import tr


def check(answer):
    log_lines = answer.function("log_lines")
    event, published = answer.value("Event", type), answer.value("Published", type)

    call = try_call(log_lines, [event("saved")])
    call.require_result(
        ["event: saved"], tr("A plain `Event` gets one line, which starts with `event: `.")
    )

    call = try_call(log_lines, [published("Tides")])
    if call.result == ["event: Tides"]:
        cause = tr("A `Published` is an `Event` too. Test for the subclass first.")
    elif isinstance(call.result, list) and len(call.result) > 1:
        cause = tr("One event gave two lines, because a `Published` passes both tests.")
    else:
        cause = tr("A `Published` gets one line, which starts with `published: `.")
    call.require_result(["published: Tides"], cause)

    Case().require(issubclass(published, event), tr("`Published` must stay a subclass of `Event`."))

    class Saved(event):
        pass

    call = try_call(log_lines, [Saved("draft")], given=tr("a Saved, which is a subclass of Event"))
    call.require_result(
        ["event: draft"], tr("Any other kind of `Event` gets an `event: ` line too.")
    )

    call = try_call(log_lines, [published("Tides"), event("saved")])
    call.require_result(["published: Tides", "event: saved"], tr("Log every event, in order."))

    call = try_call(log_lines, [published("Tides"), published("Tides")])
    call.require_result(
        ["published: Tides"] * 2,
        tr(
            "Two events need two lines. "
            "If you remove repeats, you cannot see a node that ran twice."
        ),
    )
