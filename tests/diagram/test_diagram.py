from kit import END, START, StateGraph
from tests.diagnosis.graphs import State, wire


def test_ascii_has_one_line_for_each_edge():
    graph = wire("START>a,b a+b>c", routers=[("c", lambda s: True, {True: "a", False: END})])
    assert graph.get_graph().draw_ascii().splitlines() == [
        "__start__ ---> a",
        "          ---> b",
        "a         ===> c",
        "b         ===> c",
        "c         -.-> a  (True)",
        "          -.-> __end__  (False)",
    ]


def test_mermaid_draws_a_subgraph_as_a_box():
    lines = wire("START>a a>END", a=wire("START>x x>END")).get_graph().draw_mermaid().splitlines()
    assert lines[2:7] == [
        '    subgraph n_a["a"]',
        '        n_a_START(["START"])',
        '        n_a_x["x"]',
        '        n_a_END(["END"])',
        "    end",
    ]
    assert lines[-2:] == ["    n_START --> n_a_START", "    n_a_END --> n_END"]


def test_mermaid_keeps_odd_names_apart_and_as_text():
    builder = StateGraph(State)
    for name in ("审批", "发货", '<b>"'):
        builder.add_node(name, lambda state: None).add_edge(START, name)
    assert builder.compile().get_graph().draw_mermaid().splitlines()[2:5] == [
        '    n__["审批"]',
        '    n___2["发货"]',
        '    n__b_["#60;b#62;#34;"]',
    ]
