import json

from kit.grading.shared_values import require_separate_runs
from kit.grading.trials import try_graph
from kit.grading.words import tr
from kit.models import ModelError, Scripted
from kit.text.names import join_words

TICKET = "My kettle leaks."
ANY_END = ("finished", "paused")
FAULTS = {
    "write_conflict": tr("The workers write one key in one step, so give it a reducer."),
    ModelError: tr("Catch `ModelError`, both from asking and from parsing, and hand over."),
    IndexError: tr("A list has no item at this position. Is there another shop to try?"),
}


def reply(kind="repair", confidence=0.9):
    return json.dumps({"kind": kind, "confidence": confidence})


REPAIR = reply()


class Town:
    """A run of the learner's graph, among shops with these prices, of which some are full."""

    def __init__(self, answer, prices, *, full=(), says=REPAIR):
        self.prices, self.full, self.says = prices, full, says
        self.asked, self.quoted, self.booked = [], [], []
        given = self.describe()
        graph = answer.build(Scripted(self.respond), self.quote, self.book)
        inputs = {"ticket": TICKET, "shops": list(prices)}
        self.trial = try_graph(graph, inputs, given=given, outcome=ANY_END, faults=FAULTS)

    def describe(self):
        if self.full:
            full = join_words(self.full)
            shops = tr("prices {prices}, with {shops} full", prices=self.prices, shops=full)
        else:
            shops = tr("prices {prices}", prices=self.prices) if self.prices else tr("no shops")
        if self.says:
            return tr("{shops}; the model says {reply}", shops=shops, reply=self.says)
        return tr("{shops}; the model is down", shops=shops)

    def respond(self, request):
        self.asked.append(" ".join(message.content for message in request.messages))
        if not self.says:
            raise ModelError("The server refused the connection.")
        return self.says

    def quote(self, shop):
        self.quoted.append(shop)
        return self.prices[shop]

    def book(self, shop):
        self.booked.append(shop)
        return shop not in self.full

    def answers(self, shop, approved, cause):
        run = self.trial.run
        if run.outcome != "paused":
            self.trial.require_equal(tr("question"), run.question, shop, cause)
        self.trial.require_equal(
            tr("question"), run.question, shop, tr("The question must be only the shop's name.")
        )
        self.trial.require(shop not in self.booked, tr("Book nothing before the answer has come."))
        self.trial = self.trial.resume(approved, outcome=ANY_END, faults=FAULTS)
        return self

    def ends(self, status, booked, cause, *, quotes=True):
        trial = self.trial
        trial.require_equal(tr("calls of the model"), len(self.asked), 1, tr("Ask the model once."))
        trial.require(TICKET in self.asked[0], tr("Put the ticket in the prompt."))
        trial.require(
            trial.run.outcome == "finished",
            tr("The run paused, but it should have finished. {cause}", cause=cause),
        )
        if quotes:
            trial.require_equal(
                tr("calls of quote"),
                sorted(self.quoted),
                sorted(self.prices),
                tr("Ask each shop for its price once, and keep the prices in the state."),
            )
        else:
            trial.require_equal(tr("calls of quote"), self.quoted, [], cause)
        trial.require_equal(tr("calls of book"), self.booked, booked, cause)
        trial.require_state({"status": status}, cause)
        return trial


def check(answer):
    check_the_way_in(answer)
    check_booking(answer)
    check_approval(answer)
    check_a_bug_is_not_hidden(answer)
    check_two_tickets(answer)


def check_two_tickets(answer):
    """The other ticket's shops are cheaper and full, so a run that sees them is handed over."""
    prices = {"Ace": 60, "Best": 30, "City": 40}
    require_separate_runs(
        answer.build(Scripted(lambda request: REPAIR), prices.get, lambda shop: shop == "Ace"),
        {"ticket": TICKET, "shops": ["Ace"]},
        {"status": "booked"},
        other={"ticket": TICKET, "shops": ["Best", "City"]},
        cause=tr(
            "Two runs at the same time mixed their values. Keep the prices and the number of "
            "tries in the state, and not in a variable that all runs share."
        ),
    )


def check_a_bug_is_not_hidden(answer):
    graph = answer.build(Scripted(lambda request: 1 / 0), len, bool)
    try_graph(
        graph,
        {"ticket": TICKET, "shops": ["Ace"]},
        given=tr("a bug that raises ZeroDivisionError while the model is asked"),
        outcome="failed",
        faults={"finished": tr("Catching every exception hides bugs. Catch only `ModelError`.")},
    )


def check_the_way_in(answer):
    for says, cause in [
        (reply("other"), tr("A ticket that is not about a repair is handed over.")),
        (reply(confidence=0.79), tr("A confidence below 0.8 is handed over.")),
        ("Hard to say.", tr("A reply that does not parse is handed over.")),
        (None, tr("When the model is down, the ticket is handed over.")),
    ]:
        Town(answer, {"Ace": 40}, says=says).ends("handed_over", [], cause, quotes=False)
    for says in [reply(), reply(confidence=0.8), f"Sure! {reply()}"]:
        cause = tr(
            "A repair with a confidence of 0.8 or more is booked. Read it with `parse_reply`."
        )
        town = Town(answer, {"Ace": 40}, says=says)
        town.trial.require(town.quoted or not town.asked, cause)
        town.ends("booked", ["Ace"], tr("A free shop at a low price ends the run as `booked`."))
    Town(answer, {}).ends("handed_over", [], tr("With no shops, the ticket is handed over."))


def check_booking(answer):
    prices = {"Ace": 90, "Best": 30, "City": 60}
    trial = Town(answer, prices).ends(
        "booked", ["Best"], tr("Book the cheapest shop, and no other.")
    )
    trial.require(
        any(len(step.nodes) >= len(prices) for step in trial.run.steps),
        tr("Ask the shops in one step, and not one after another. `Send` a worker for each."),
    )
    Town(answer, {"Ace": 30, "Best": 0}).ends(
        "booked", ["Best"], tr("A price of 0 is a real price, and it is the cheapest.")
    )
    Town(answer, prices, full=["Best"]).ends(
        "booked", ["Best", "City"], tr("If the cheapest shop is full, book the next cheapest.")
    )
    Town(answer, prices, full=["Best", "City"]).ends(
        "handed_over", ["Best", "City"], tr("Try two shops at most, then hand over.")
    )
    Town(answer, {"Ace": 40}, full=["Ace"]).ends(
        "handed_over", ["Ace"], tr("If the only shop is full, hand over.")
    )


def check_approval(answer):
    over = tr("A price over 100 pauses the run.")
    Town(answer, {"Ace": 100}).ends("booked", ["Ace"], tr("Exactly 100 needs no approval."))
    Town(answer, {"Ace": 101}).answers("Ace", True, over).ends(
        "booked", ["Ace"], tr("After an approval, book the shop once.")
    )
    Town(answer, {"Ace": 101, "Best": 150}).answers("Ace", False, over).ends(
        "declined", [], tr("After a refusal, the run ends as `declined`.")
    )
    for words, cause in [
        ("no", tr('Only `True` approves, but Python counts the text `"no"` as true.')),
        ("I cannot say yes", tr("An answer that only contains the word `yes` is not an approval.")),
    ]:
        Town(answer, {"Ace": 101}).answers("Ace", words, over).ends("declined", [], cause)
    twice = Town(answer, {"Ace": 150, "Best": 120}, full=["Best"]).answers("Best", True, over)
    twice.answers("Ace", True, tr("An approval is for one shop. Ask again for the next one.")).ends(
        "booked",
        ["Best", "Ace"],
        tr("A resumed node starts again. Make sure that it books each shop once."),
    )
