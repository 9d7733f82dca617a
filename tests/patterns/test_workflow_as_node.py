from typing import TypedDict

from kit import END, START, StateGraph
from kit.patterns import Loop, Step, Workflow


class Outer(TypedDict):
    input: str
    content: str


def test_a_workflow_that_is_a_node_keeps_its_own_step_limit():
    step = Step(name="grow", executor=lambda given: (given.previous_step_content or "") + "a")
    loop = Loop(steps=[step], max_iterations=20, forward_iteration_output=True)
    builder = StateGraph(Outer).add_node("work", Workflow(name="w", steps=[loop]))
    graph = builder.add_edge(START, "work").add_edge("work", END).compile()
    run = graph.run({"input": "go"})
    assert (run.outcome, run.state["content"]) == ("finished", "a" * 20)
    assert len(run.steps[0].tasks[0].inner.steps) > run.max_steps
    assert graph.invoke({"input": "go"})["content"] == "a" * 20
