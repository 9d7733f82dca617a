from itertools import count

from kit.grading.trials import try_graph
from kit.grading.words import tr

OFFERED = tr("A passenger must get the cabin that they were offered.")


def check(answer):
    replies = {101: "yes", 230: "no", 317: "maybe", 352: "yes or no, I cannot say"}
    for first_number, reply in replies.items():
        ferry = Ferry(answer, first_number)
        ferry.reply(ferry.ask(), reply)

    ferry = Ferry(answer, 408)
    waiting = [
        ferry.ask(tr("passenger {number} of 3 who wait together", number=number))
        for number in (1, 2, 3)
    ]
    ferry.reply(waiting[1], "yes", tr("The cabin must not change while another passenger books."))
    ferry.reply(waiting[0], "no")
    ferry.reply(waiting[2], "yes")

    ferry = Ferry(answer, 101)
    cause = tr(
        "A passenger who wants no cabin gets a seat, with no question and no reserved cabin."
    )
    trial = try_graph(ferry.graph, {"wants_cabin": False}, faults={"paused": cause})
    trial.require_state({"status": "seat"}, cause)
    trial.require_equal(tr("reserved cabins"), sorted(ferry.held), [], cause)


class Ferry:
    """The learner's graph, with a record of the cabins that it has reserved."""

    def __init__(self, answer, first_number):
        self.numbers = count(first_number)
        self.held = set()
        self.expected = set()
        self.graph = answer.build(self.hold, self.release)

    def hold(self):
        self.held.add(number := next(self.numbers))
        return number

    def release(self, number):
        self.held.discard(number)

    def ask(self, given=None):
        faults = {"finished": tr("A passenger who wants a cabin must be asked.")}
        trial = try_graph(
            self.graph, {"wants_cabin": True}, outcome="paused", faults=faults, given=given
        )
        new = self.held - self.expected
        trial.require(len(new) == 1, tr("One cabin must be reserved while the passenger decides."))
        self.expected |= new
        cabin = new.pop()
        cause = tr("The question must name the cabin that was reserved.")
        trial.require_equal(tr("question"), trial.run.question, f"Cabin {cabin}?", cause)
        return trial, cabin

    def reply(self, offer, reply, cause=OFFERED):
        paused, cabin = offer
        trial = paused.resume(reply)
        if reply == "yes":
            trial.require_state({"cabin": cabin, "status": "cabin"}, cause)
        else:
            trial.require_state({"status": "seat"}, tr('Only the answer "yes" books the cabin.'))
            self.expected.remove(cabin)
        trial.require_equal(
            tr("reserved cabins"),
            sorted(self.held),
            sorted(self.expected),
            tr(
                "Only the cabins that passengers accepted, or are still deciding on, stay reserved."
            ),
        )
