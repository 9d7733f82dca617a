from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import END, START, MessagesState, StateGraph

from kit.grading.cases import try_call
from kit.grading.words import tr


class Order(MessagesState):
    action: str
    pizza: str
    pizzas: list[str]
    total: int


def shop(remove, reply="Done.", last="reply"):
    """An app like the lesson's, in which `remove(pizzas, pizza)` gives the new order."""

    def understand(state):
        action, _, pizza = state["messages"][-1].content.partition(" ")
        return {"action": action, "pizza": pizza, "pizzas": state.get("pizzas", [])}

    nodes = {
        "understand": understand,
        "add": lambda state: {"pizzas": [*state["pizzas"], state["pizza"]]},
        "remove": lambda state: {"pizzas": remove(state["pizzas"], state["pizza"])},
        "add_up": lambda state: {"total": 9 * len(state["pizzas"])},
        "reply": lambda state: {"messages": [("ai", reply)]},
        "pay": lambda state: {"messages": [("ai", f"You have paid {state.get('total', 0)}.")]},
    }
    builder = StateGraph(Order).add_edge(START, "understand").add_edge("pay", END)
    for name, node in nodes.items():
        builder.add_node(name, node)
    builder.add_conditional_edges("understand", by_action, ["add", "remove", "pay", "reply"])
    builder.add_edge("add", "add_up").add_edge("remove", "add_up").add_edge("add_up", "reply")
    if last != "reply":
        builder.add_node(last, lambda state: None).add_edge("reply", last)
    return builder.add_edge(last, END).compile(checkpointer=InMemorySaver())


def by_action(state):
    return state["action"] if state["action"] in ("add", "remove", "pay") else "reply"


def one_or_error(pizzas, pizza):
    place = pizzas.index(pizza)
    return pizzas[:place] + pizzas[place + 1 :]


def one(pizzas, pizza):
    return one_or_error(pizzas, pizza) if pizza in pizzas else pizzas


def every(pizzas, pizza):
    return [each for each in pizzas if each != pizza]


MIDDLE = tr("Remove a pizza that has other kinds before it and after it.")
MISSING = tr("Ask to remove a pizza that is not in the order.")
# Each wrong app as a verdict describes it, its way to remove a pizza, and advice.
WRONG = [
    (
        tr("an app that still has the bug"),
        every,
        tr("Make the order that showed the bug, and check `pizzas`."),
    ),
    (
        tr("an app that never removes a pizza"),
        lambda pizzas, pizza: pizzas,
        tr("Compare the whole order."),
    ),
    (
        tr("an app that removes the newest pizza, of any kind"),
        lambda pizzas, pizza: pizzas[:-1] if pizza in pizzas else pizzas,
        MIDDLE,
    ),
    (
        tr("an app that removes the oldest pizza, of any kind"),
        lambda pizzas, pizza: pizzas[1:] if pizza in pizzas else pizzas,
        MIDDLE,
    ),
    (
        tr("an app that removes another pizza if the named one is missing"),
        lambda pizzas, pizza: one(pizzas, pizza) if pizza in pizzas else pizzas[:-1],
        MISSING,
    ),
    (
        tr("an app that raises an error if the named pizza is missing"),
        one_or_error,
        tr("`observe` does not raise the app's errors, so check the run's `outcome` too."),
    ),
]


def check(answer):
    test = answer.function("test_order")
    check_right(
        test,
        shop(one),
        tr("a right app that follows the table"),
        tr("Compare your test with the table."),
    )
    for given, remove, advice in WRONG:
        call = try_call(test, shop(remove), given=given, catch=Exception)
        call.require(
            call.result is not False, tr("To make a test fail, use `assert`, not `return`.")
        )
        call.require(
            call.error, tr("Your test passes on {app}. {advice}", app=given, advice=advice)
        )

    changed = shop(one, reply="All right.", last="write_log")
    advice = tr("Check the order, and not the words or the whole trace.")
    check_right(test, changed, tr("a right app that has other replies and one more node"), advice)
    reverses = shop(lambda pizzas, pizza: one(pizzas[::-1], pizza))
    check_right(
        test,
        reverses,
        tr("a right app that lists the pizzas in another order"),
        tr("Compare sorted lists."),
    )


def check_right(test, graph, given, advice):
    call = try_call(test, graph, given=given, catch=AssertionError)
    call.require(not call.error, tr("Your test fails on {app}. {advice}", app=given, advice=advice))
