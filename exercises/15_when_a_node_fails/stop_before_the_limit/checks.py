from kit.grading.structure import written_by
from kit.grading.trials import try_graph
from kit.grading.words import tr

PAGES = [[70, 55], [60], [80, 45, 90], [50], [30, 65], [85], [20], [75], [95], [15]]
FAULTS = {
    "step_limit": tr(
        "The run reached the step limit. Leave the loop while `choose` and `reply` "
        "still fit. The last node must see at least 1 remaining step."
    )
}


def check(answer):
    catalogue = Catalogue(answer)
    for pages, limit in [(2, 20), (0, 20), (10, 8), (10, 4), (10, 11), (3, 7), (3, 6), (10, 30)]:
        check_search(catalogue, PAGES[:pages], limit)
    check_search(catalogue, [[40], [0], [25]], 20)  # A free ticket has a price too.


class Catalogue:
    """The learner's graph, and the pages that it can read in the current run."""

    def __init__(self, answer):
        self.pages, self.read = [], []
        self.graph = answer.build(self.read_page, nodes=["search", "choose", "reply"])

    def read_page(self, number):
        self.read.append(number)
        return list(self.pages[number - 1]) if 1 <= number <= len(self.pages) else []


def check_search(catalogue, pages, limit):
    catalogue.pages, catalogue.read = pages, []
    searches = min(len(pages) + 1, limit - 3)
    trial = try_graph(
        catalogue.graph,
        {},
        config={"recursion_limit": limit},
        given=tr("recursion_limit={limit}, and the pages {pages}", limit=limit, pages=pages),
        path=["search"] * searches + ["choose", "reply"],
        faults=FAULTS,
    )
    read, expected = catalogue.read, list(range(1, searches + 1))
    trial.require(
        trial.run.trace.count("search") == len(read),
        tr("`search` must read one page in each step."),
    )
    if read != expected[: len(read)] and read[:searches] != expected:
        cause = tr("Each run must read its pages in order, from page 1.")
    elif len(read) < searches:
        cause = tr("The search stopped too early. The limit allows more pages.")
    else:
        cause = tr("Stop searching after the first empty page.")
    trial.require_equal(tr("pages"), read, expected, cause)
    trial.require_path(
        tr("Every run must end with `choose` and then `reply`, and use no other node.")
    )

    best = min((price for page in pages[:searches] for price in page), default=None)
    trial.require_equal(
        "best",
        written_by(trial.run, "choose").get("best", tr("(not written by choose)")),
        best,
        tr("`choose` must write the lowest price of all the pages that were read, or `None`."),
    )
    trial.require_equal(
        "status",
        written_by(trial.run, "reply").get("status"),
        "complete" if searches > len(pages) else "partial",
        tr(
            "`reply` must write `complete` only if the empty page was read, "
            "and otherwise `partial`."
        ),
    )
