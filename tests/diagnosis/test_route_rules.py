import pytest

from kit import END, Command, Send, interrupt
from kit.record.notes import Conditions, LoopLimitReached, Rule
from kit.rules.running import add_note
from tests.diagnosis.graphs import codes, count, found, until, wire


def routed(answer, *path_map):
    return wire("START>a review>END", routers=[("a", lambda state: answer, *path_map)]).run({})


def test_unknown_destination():
    assert found(routed("reveiw")) == [
        (
            "unknown_destination",
            "a",
            "The router after 'a' chose 'reveiw', which is not the name of a node, so the branch "
            "stopped. Did you mean 'review'?",
        )
    ]
    assert found(routed("review")) == []


@pytest.mark.parametrize(
    ("run", "ending"),
    [
        (
            routed("Yes", {"yes": "review"}),
            "'Yes', which is not one of its declared answers. Did you mean 'yes'?",
        ),
        (routed(END, ["review"]), "Add it to the path_map, or choose from 'review'."),
        (routed(True), "Add a path_map that says where True and False lead."),
        (routed("end"), "Did you mean END, without quotes?"),
        (routed(Send("reveiw", {})), "Did you mean 'review'?"),
        (wire("START>a b>END", a=lambda state: Command(goto="B")).run({}), "Did you mean 'b'?"),
    ],
)
def test_each_kind_of_unknown_destination_has_its_fix(run, ending):
    ((code, _, message),) = found(run)
    assert code == "unknown_destination"
    assert message.endswith(ending)


def test_no_destination():
    assert found(routed([])) == [
        (
            "no_destination",
            "a",
            "The router after 'a' returned an empty list, so the branch stopped. When the list "
            "would be empty, return the name of the next node or END.",
        )
    ]
    none = (
        "The router after 'a' returned None, so no next node was chosen. Make it return the "
        "name of a node or END in every case."
    )
    assert found(routed(None)) == [("no_destination", "a", none)]
    assert found(routed(None, ["review"])) == [("no_destination", "a", none)]
    assert found(routed(None, {None: "review"})) == []
    assert found(routed(END)) == []


def test_no_condition_held():
    def gateway(state):
        add_note(Conditions([(Rule("if", "b", "never"), False)]))
        return []

    assert found(wire("START>a", routers=[("a", gateway)]).run({})) == [
        (
            "no_destination",
            "a",
            "None of the conditions after 'a' was true, so the branch stopped. Add a default, or "
            "change the conditions so that one is always true.",
        )
    ]


UNEQUAL = "START>fan fan>short,long long>longer short>join longer>join join>after after>END"


def test_join_ran_twice_is_reported_at_the_join_alone():
    assert found(wire(UNEQUAL).run({})) == [
        (
            "join_ran_twice",
            "join",
            "'join' ran twice: in step 3, after 'short', and in step 4, after 'longer'. The "
            "branches from 'fan' have different lengths, and each one starts it. To run it once, "
            "add the node with defer=True. If all these branches always run, you can use "
            "add_edge(['longer', 'short'], 'join') instead.",
        )
    ]
    assert found(wire(UNEQUAL, defer=["join"]).run({})) == []
    assert found(wire("START>a,b b>c a+c>join join>END").run({})) == []


def test_a_join_that_is_already_deferred_is_not_told_to_defer():
    [(code, node, message)] = found(wire(UNEQUAL, defer=["join", "longer"]).run({}))
    assert (code, node) == ("join_ran_twice", "join")
    assert "It is deferred, but" in message
    assert "defer=True" not in message


def test_a_join_that_ran_more_often_says_how_often():
    [(_, _, message)] = found(wire("START>a,b a>join b>c,d c>join d>e e>join join>END").run({}))
    assert message.startswith(
        "'join' ran 3 times, for example in step 2, after 'a', and in step 3, after 'c'. "
    )


def go_to_b(state):
    return Command(goto="b")


@pytest.mark.parametrize(
    ("edges", "answer", "action", "case"),
    [
        ("a>join", "b", None, "two_ways_out"),
        ("a>join", None, go_to_b, "two_ways_out"),
        ("", "join", go_to_b, "two_ways_out"),
        ("", ["b", "join"], None, "unequal_branches"),  # The router fans out on purpose.
        ("a>b,join", END, None, "unequal_branches"),  # The router has no part in the fan-out.
    ],
)
def test_a_join_names_two_ways_out_only_where_that_is_the_cause(ids, edges, answer, action, case):
    routers = [("a", lambda state: answer)] if answer else []
    graph = wire(f"START>a b>join join>END {edges}", routers=routers, a=action or count)
    assert ids(graph)[-1] == f"join_ran_twice.{case} at join"
    if case == "two_ways_out":
        [(code, node, _), (_, _, message)] = found(graph.run({}))
        assert (code, node) == ("two_ways_out", "a")
        assert message.endswith(
            "The cause is that 'a' has two ways out, and both were followed. Fix the finding "
            "two_ways_out at 'a' first."
        )


def test_the_barrier_that_is_advised_waits_for_every_branch():
    [(_, _, message)] = found(wire("START>a,b a>join b>c,d c>join d>e e>join join>END").run({}))
    assert "add_edge(['a', 'c', 'e'], 'join')" in message


@pytest.mark.parametrize(
    "edges",
    [
        "START>fan fan>a,b a>last b>last",  # One join in each round.
        "START>fan fan>a,b b>c a+c>last",
        "START>fan fan>log,last log>END",  # A side branch in each round.
    ],
)
def test_once_in_each_round_of_a_loop_is_correct(edges):
    run = wire(edges, fan=count, routers=[("last", until(3, "fan"))]).run({})
    assert run.trace.count("last") == 3
    assert found(run) == []


def test_an_unequal_join_is_found_inside_a_loop_too():
    edges = "START>fan fan>a,b b>c a>join c>join"
    graph = wire(edges, fan=count, routers=[("join", until(2, "fan"))])
    assert codes(graph.run({})) == ["join_ran_twice"]


def test_send_workers_are_no_join():
    sends = ("a", lambda state: [Send("worker", {}), Send("worker", {})])
    assert found(wire("START>a worker>total total>END", routers=[sends]).run({})) == []


def test_barrier_never_opened():
    def graph(answer):
        return wire("START>fan a+b>join join>END", routers=[("fan", lambda state: answer)])

    assert found(graph("a").run({})) == [
        (
            "barrier_never_opened",
            "join",
            "'join' was still waiting for 'b' when the run finished. An edge from a list of nodes "
            "is followed only after every node in the list has run. If a branch can be skipped, "
            "add 'join' with defer=True, and replace the list with one edge from each node.",
        )
    ]
    assert found(graph(["a", "b"]).run({})) == []
    assert found(graph(END).run({})) == []


def test_step_limit_names_the_loop_and_its_router():
    graph = wire(
        "START>writer writer>critic", writer=count, routers=[("critic", until(4, "writer"))]
    )
    assert found(graph.run({}, max_steps=6)) == [
        (
            "step_limit",
            "critic",
            "The run reached its step limit in step 6, in the loop writer → critic → writer. The "
            "router after 'critic' chose 'writer' all 3 times. Check that a node in the loop "
            "changes the values that decide this choice. Also count the rounds, and leave the "
            "loop after a fixed number.",
        )
    ]
    assert found(graph.run({}, max_steps=8)) == []


def test_step_limit_on_a_straight_path():
    assert found(wire("START>a a>b b>END").run({}, max_steps=1)) == [
        (
            "step_limit",
            "b",
            "The run reached its step limit in step 1, before 'b' could run. The path is longer "
            "than the limit. Increase max_steps.",
        )
    ]


def test_a_step_limit_in_a_subgraph_is_reported_once():
    inner = wire("START>a", a=count, routers=[("a", until(99, "a"))])
    ((code, node, _),) = found(wire("START>sub sub>END", sub=inner).run({}))
    assert (code, node) == ("step_limit", "a")


def test_a_loop_that_reached_its_limit_is_reported_from_its_note():
    graph = wire("START>a a>END", a=lambda state: add_note(LoopLimitReached("draft", 3, True)))
    ((code, node, message),) = found(graph.run({}))
    assert (code, node) == ("loop_hit_limit", "a")
    assert message.startswith("The loop 'draft' reached max_iterations=3")


def test_after_a_pause_the_step_limit_names_the_step_in_which_the_run_stopped():
    graph = wire("START>a a>ask ask>b b>c c>END", ask=lambda state: {"count": interrupt("?")})
    run = graph.run({}, max_steps=2).resume(1)
    assert run.trace == ["a", "ask", "b"]
    assert found(run)[0][2].startswith("The run reached its step limit in step 3, before 'c'")
