"""A verdict as JSON, which both Pythons can compare."""

import re

_RANDOM_ID = re.compile(r"\b[0-9a-f]{32}\b")
_SET_OF_TEXTS = re.compile(r"\{('\w+'(?:, '\w+')+)\}")  # Its order depends on the platform.


def fields_of(verdict):
    return {
        "verdict": verdict.verdict,
        "cause": verdict.coded_cause.kind,
        "message": _SET_OF_TEXTS.sub(_sorted, _RANDOM_ID.sub("ID", verdict.message)),
        "printed": verdict.printed,
        "safe_to_run": verdict.safe_to_run,
    }


def _sorted(found):
    return str(sorted(found[1].split(", ")))
