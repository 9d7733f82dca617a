"""Leave out the findings that `kit diagnose --ignore` names."""

from kit.diagnosis.finding import Finding
from kit.diagnosis.sentences import CODES
from kit.project.targets import Diagnosis, diagnose_target
from kit.text.names import display_name, join_sentences, suggest
from kit.text.translation import tr


def diagnose_without(target: str, ignored: list[str], notices: bool) -> list[Diagnosis]:
    """Diagnose a target. Each of `ignored` is a code, or a code, a colon and a node."""
    for code in (each.partition(":")[0] for each in ignored):
        if code not in CODES:
            cause = tr("No finding has the code {code!r}.", code=code)
            return [Diagnosis(target, [], join_sentences(cause, suggest(code, sorted(CODES))))]

    def is_wanted(finding: Finding) -> bool:
        return (notices or finding.level == "finding") and _names_of(finding).isdisjoint(ignored)

    return [
        each._replace(findings=list(filter(is_wanted, each.findings)))
        for each in diagnose_target(target)
    ]


def _names_of(finding: Finding) -> set[str]:
    """A node of a subgraph can be named alone, or by its place as the report prints it."""
    code = finding.code
    return {code, f"{code}:{display_name(finding.node)}", f"{code}:{finding.place}"}
