"""The public functions that take a graph or a run. Each turns it into a record for a reader."""

from typing import TYPE_CHECKING

from kit.diagnosis.diagnose import findings_in
from kit.diagnosis.finding import Findings
from kit.record.run import Run
from kit.record.wiring import Wiring
from kit.runners.frameworks import framework_of, wrong_subject
from kit.text.translation import tr, tr_later

if TYPE_CHECKING:
    from kit.view.cards.comparison import Comparison
    from kit.view.picture.draw import Picture


def compare(first: Run, second: Run, /) -> "Comparison":
    """Find the first step in which two runs differ, and why. Ids and times are ignored.

    Each run may be live, loaded from a file or read from a thread, and of any framework.
    """
    from kit.comparison.steps import first_difference
    from kit.record.file.masked import without_secrets
    from kit.view.cards.comparison import Comparison

    for subject in (first, second):
        if not isinstance(subject, Run):
            fix = tr("Pass what observe, rerun or load_run returned, or one turn of read_thread.")
            raise wrong_subject(subject, tr_later("compare takes two runs, not a {kind}."), fix)
    first, second = without_secrets([first, second])  # A live run then looks like a loaded one.
    return Comparison(first, second, first_difference(first, second))


def diagnose(subject: object, *, notices: bool = False) -> Findings:
    """List what is wrong with a graph, or with a run and its graph. A correct one has nothing.

    The graph may be the kit's or LangGraph's. No node runs. With `notices`, the list also has
    the facts that are often the cause of a fault, but that a correct app can have too.
    """
    return findings_in(_record_of(subject, "diagnose"), notices)


def draw(subject: object, /) -> "Picture":
    """The picture of a compiled graph, or of a run with its path lit."""
    from kit.view.picture.draw import Picture  # It is slow to import, and `diagnose` needs none.

    return Picture(_record_of(subject, "draw"))


def _record_of(subject: object, function: str) -> Wiring | Run:
    if isinstance(subject, Run):
        return subject
    if framework := framework_of(subject):
        return framework.describe(subject)
    fix = tr("Pass builder.compile() or graph.run(...).")
    refusal = tr_later("{function} takes a compiled graph or a run, not a {kind}.")
    raise wrong_subject(subject, refusal, fix, function=function)
