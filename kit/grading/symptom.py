"""What a learner sees of a starter's failure: the symptom, and nothing that names the fix."""

from kit.grading.verdict import Evidence
from kit.text.translation import tr


def symptom_in(evidence: Evidence) -> Evidence:
    """The input, the paths and the values. A starter that is only a blank to fill has none."""
    # A finding and an error's message often say what to change, so both are left out.
    facts = evidence.facts | ({tr("Error"): evidence.error_type} if evidence.error_type else {})
    shows_a_fault = facts or evidence.path not in (None, evidence.expected_path)
    is_blank = evidence.error_type == NotImplementedError.__name__
    if not evidence.given or not shows_a_fault or is_blank:
        return Evidence()
    return Evidence(evidence.given, evidence.expected_path, evidence.path, facts)
