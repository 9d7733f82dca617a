from kit.grading.inputs import generated
from kit.grading.structure import loops
from kit.grading.trials import try_graph
from kit.grading.words import tr

ROUNDS = 4
# The length of the first draft, and how much each call of `expand` adds.
GROWTHS = [(150, 60), (100, 60), (100, 100), (100, 101), (100, 30), (100, 10), (100, 25)]


def check(answer):
    more = generated(lambda random: (random.randint(1, 200), random.randint(1, 90)), count=8)
    for first, added in GROWTHS + more:
        for forwarding in [True, False]:
            check_rewrite(answer, first, added, forwarding)


def lengths_after(first, added, forwarding):
    """The length of the text after each round of a right workflow."""
    lengths = []
    for number in range(1, ROUNDS + 1):
        lengths.append(first + added * (number if forwarding else 1))
        if lengths[-1] > 200:
            break
    return lengths


def check_rewrite(answer, first, added, forwarding):
    calls, lengths = [], []

    def draft(step_input):
        calls.append("draft")
        return "x" * first

    def expand(step_input):
        calls.append("expand")
        text = (step_input.previous_step_content or "") + "x" * added
        lengths.append(len(text))
        return text

    expected = lengths_after(first, added, forwarding)
    trial = try_graph(
        answer.build(draft, expand, forwarding),
        "tides",
        given=tr(
            "forwarding={forwarding}, a draft of {first} characters, and {added} more a round",
            forwarding=forwarding,
            first=first,
            added=added,
        ),
        path=["draft", *["expand"] * len(expected)],
        calls=calls,
    )
    trial.require(
        calls[:2] == ["draft", "expand"] and calls.count("draft") == 1,
        tr("`draft` must run once, before the loop, and `expand` after it."),
    )
    trial.require_equal(tr("lengths"), lengths, expected, why_not(lengths, expected, forwarding))

    content, text = str(trial.run.state.get("content")), "x" * expected[-1]
    if len(text) > 200:
        start = "Published: "
        rule = tr("The text is over 200 characters, so it must be published.")
    else:
        start = "Too short: "
        rule = tr(
            "The workflow goes on after the loop's last round. Check the text before you publish."
        )
    trial.require_equal(tr("start"), content[: len(start)], start, rule)
    trial.require(
        content == start + text, tr("The last text must follow `{start}`, unchanged.", start=start)
    )
    trial.require(
        loops(trial.run, len(expected)),
        tr(
            "The text is right, but a `Loop` block must repeat `expand`, "
            "with one call in each round."
        ),
    )


def why_not(lengths, expected, forwarding):
    if any(got != wanted for got, wanted in zip(lengths, expected, strict=False)):
        if forwarding:
            return tr("Every round started from the first draft. Give `forwarding` to the loop.")
        return tr("With forwarding off, every round must start from the first draft.")
    if len(lengths) > len(expected) and expected[-1] > 200:
        return tr(
            "The text was over 200 characters, but the loop went on. Measure `outputs[-1].content`."
        )
    if len(lengths) == 1 and lengths[0] < 200:
        return tr("The text is still too short, but `expand` ran only once. Put it in a `Loop`.")
    if lengths[-1] == 200 and len(lengths) < len(expected):
        return tr("Exactly 200 characters is not yet over 200.")
    return tr(
        "If the text stays too short, the loop must run exactly {rounds} rounds.", rounds=ROUNDS
    )
