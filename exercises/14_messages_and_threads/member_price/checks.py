from functools import partial

from langgraph.checkpoint.memory import InMemorySaver

from kit.grading.cases import try_call
from kit.grading.trials import try_graph
from kit.grading.words import tr

FAULTS = {
    AttributeError: tr(
        "The code reads an attribute that does not exist. Without a dataclass as the "
        "`context_schema`, the context stays a dict."
    )
}


def check(answer):
    checkpointer = InMemorySaver()
    graph = answer.build(checkpointer, nodes=["give_discount", "quote"])

    rule = tr("A member pays 80 a night. Read `member` from `runtime.context`.")
    first = check_turn(graph, "Ana", {"nights": 2}, True, rule)
    first.require(
        checkpointer.get(thread("Ana")),
        tr("Compile the graph with the `checkpointer` that you get."),
    )
    check_turn(
        graph, "Ben", {"nights": 3}, False, tr("A guest who is not a member pays 100 a night.")
    )

    claims = {"nights": 1, "member": True, "discount": 99, "price": 1}
    rule = tr(
        "The input must accept only `nights`. Give the graph an `input_schema` with that key."
    )
    trial = check_turn(graph, "Cai", claims, False, rule)
    trial.require_equal(tr("accepted input"), next(trial.run.replay()), {"nights": 1}, rule)

    invoke = partial(graph.invoke, {"nights": 4}, thread("Dev"), context={"member": True})
    try_call(invoke, given=tr("nights=4, with the context member=True")).require_result(
        {"price": 320}, tr("`invoke` must return only `price`. Give the graph an `output_schema`.")
    )

    rule = tr(
        "The discount of an earlier turn is still in the thread. Write it again in every turn."
    )
    after = tr("{turn}, after a turn with member=True")
    check_turn(graph, "Ana", {"nights": 5}, False, rule, after)
    rule = tr("A guest who has joined the club must get the discount in the next turn.")
    after = tr("{turn}, after a turn with member=False")
    check_turn(graph, "Ben", {"nights": 7}, True, rule, after)

    start = partial(graph.invoke, {"nights": 1}, thread("Ben"), context={"member": True})
    try_call(
        partial(start, interrupt_before=["quote"]), given=tr("nights=1, stopped before `quote`")
    )
    rule = tr("A turn that fails does not reach its end. Write the discount before `quote` runs.")
    after = tr("{turn}, after a member's turn that stopped before `quote`")
    check_turn(graph, "Ben", {"nights": 6}, False, rule, after)


def thread(guest):
    return {"configurable": {"thread_id": guest}}


def check_turn(graph, guest, input, member, rule, after="{turn}"):
    keys = ", ".join(f"{key}={value}" for key, value in input.items())
    turn = tr("{input}, with the context member={member}", input=keys, member=member)
    trial = try_graph(
        graph,
        input,
        config=thread(guest),
        context={"member": member},
        given=after.format(turn=turn),
        faults=FAULTS,
        max_steps=25,
    )
    trial.require_state({"price": input["nights"] * (80 if member else 100)}, rule)
    trial.require(
        ("give_discount" in trial.run.trace) == member and trial.run.trace[-1] == "quote",
        tr("A turn goes through `give_discount` only for a member, and always ends at `quote`."),
    )
    return trial
