from kit import Command
from tests.engine.graphs import compiled, routed


def test_two_nodes_with_the_same_goto_each_take_their_own_edge():
    def go_to_c(state):
        return Command(goto="c")

    run = compiled("START a b", "c", a=go_to_c, b=go_to_c).run({})
    taken = [(edge.source, edge.target) for step in run.steps for edge in step.edges]
    assert [source for source, target in taken if target == "c"] == ["a", "b"]


def test_a_router_that_changes_its_state_leaves_the_nodes_result_as_it_was():
    result = {"x": 1, "undeclared": 2}

    def router(state):
        assert state.pop("undeclared") == 2
        return "b"

    run = routed(router, a=lambda state: result).run({})
    assert run.trace == ["a", "b"]
    assert result == {"x": 1, "undeclared": 2}
