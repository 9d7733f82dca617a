from kit.grading.inputs import grid
from kit.grading.trials import try_graph
from kit.grading.words import tr

WORK = ["estimate", "ask_expert", "insure", "measure", "wrap", "build_crate", "pad_crate"]


def check(answer):
    graph = answer.graph(nodes=[*WORK, "send_contract"])
    for loan in grid(value=[800, 25000, 10000, 10001], fragile=[True, False]):
        trial = try_graph(graph, loan)
        packing = "padded crate" if loan["fragile"] else "blanket"
        expected = [f"{packing}, insured for {loan['value']}"]
        contracts = trial.run.state.get("contracts", [])
        if not contracts:
            cause = tr("This loan got no contract.")
        elif len(contracts) > 1:
            cause = tr("This loan got more than one contract.")
        else:
            cause = tr("The contract must name the final packing and the value.")
        trial.require_equal("contracts", contracts, expected, cause)

        trace = trial.run.trace
        trial.require_equal(
            tr("work"),
            sorted(node for node in trace if node in WORK),
            sorted(work_for(loan)),
            tr("Each loan must get the work that the rules name, and no other."),
        )
        trial.require(
            trace.count("send_contract") == 1,
            tr("`send_contract` must run once, after all the other work."),
        )
        trial.require(
            any({"estimate", "measure"} <= set(step.nodes) for step in trial.run.steps),
            tr("The insurance and the packing must begin together, in one step."),
        )


def work_for(loan):
    expert = ["ask_expert"] if loan["value"] > 10000 else []
    packing = ["build_crate", "pad_crate"] if loan["fragile"] else ["wrap"]
    return ["estimate", *expert, "insure", "measure", *packing]
