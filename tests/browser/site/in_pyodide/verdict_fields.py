"""A verdict as JSON, which both Pythons can compare."""


def fields_of(verdict):
    return {
        "verdict": verdict.verdict,
        "cause": verdict.coded_cause.kind,
        "message": verdict.message,
        "printed": verdict.printed,
        "safe_to_run": verdict.safe_to_run,
    }
