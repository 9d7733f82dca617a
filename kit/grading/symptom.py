"""What a learner sees of a starter's failure: the symptom, and nothing that names the fix."""

import re

from kit.grading.verdict import Evidence


def symptom_in(evidence: Evidence) -> Evidence:
    """The input, the paths and the values. A starter that is only a blank to fill has none."""
    # A finding and an error's message often say what to change, so both are left out.
    facts = {label: text for label, text in evidence.facts.items() if label != "Finding"}
    if error := re.search(r"^(?!line \d)[\w.]+", evidence.error, flags=re.MULTILINE):
        facts["Error"] = error[0]
    shows_a_fault = facts or evidence.path not in (None, evidence.expected_path)
    if not evidence.given or not shows_a_fault or facts.get("Error") == "NotImplementedError":
        return Evidence()
    return Evidence(evidence.given, evidence.expected_path, evidence.path, facts)
