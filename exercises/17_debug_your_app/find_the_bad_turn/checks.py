from kit.grading.cases import Case
from kit.grading.words import tr

NAMES = ["TURN", "NODE", "KEY", "RIGHT_VALUE"]
WRONG_TURNS = {
    3: tr("Turn 3 failed, but it did not change the order. So it does not explain the complaint."),
    10: tr("The customer saw the problem in turn 10, but the state was wrong before that turn."),
}


def check(answer):
    turn, node, key, value = values = [answer.value(name) for name in NAMES]
    case = Case()
    case.require(None not in values, tr("Fill in all four names."))
    case.require(type(turn) is int, tr("`TURN` must be a whole number, without quotes."))
    if turn in WRONG_TURNS:
        case.fail(WRONG_TURNS[turn])
    # One message for the turn and the node, so that neither can be guessed alone.
    case.require(
        turn == 7 and node in ("remove", "add_up"),
        tr(
            "That is not the first wrong step. "
            "Write down what the order should be after each turn, and compare that with the state."
        ),
    )
    case.require(
        node == "remove", tr("`add_up` computes the right total for the list that it gets.")
    )
    case.require(key == "pizzas", tr("The step is right. Now look at which key it writes."))
    case.require(
        isinstance(value, list | tuple) and sorted(value, key=str) == ["cheese", "onion"],
        tr(
            "The step and the key are right. `RIGHT_VALUE` must be the list that the rules ask for "
            "after this step, and not the list that the app wrote."
        ),
    )
