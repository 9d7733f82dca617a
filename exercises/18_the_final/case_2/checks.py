from kit.grading.trials import try_graph
from kit.grading.words import tr

# The moisture of each bed after 0, 5, 10 and 15 litres.
BEDS = {
    "beans": [32, 42, 52, 62],
    "herbs": [55, 65, 75, 85],
    "peas": [32, 36, 44, 50],
    "leeks": [40, 45, 50, 55],
    "onions": [39, 39, 39, 40],
    "chard": [0, 60, 70, 80],
    "melons": [4, 14, 24, 39],
}


def sensor(bed, litres):
    return BEDS[bed][min(litres // 5, 3)]


def check(answer):
    graph = answer.build(sensor, nodes=["water", "rest", "call_gardener"])
    for bed, readings in BEDS.items():
        rounds = min(sum(reading < 40 for reading in readings), 3)
        given = tr(
            "bed={bed!r}, whose moisture after 0, 5, 10 and 15 litres is {readings}",
            bed=bed,
            readings=readings,
        )
        faults = {"step_limit": tr("The watering never ends.")}
        trial = try_graph(graph, {"bed": bed}, given=given, faults=faults)
        if trial.run.trace.count("water") > rounds:
            cause = tr("This bed got more water than it needs.")
        else:
            cause = tr("This bed got too little water, or not 5 litres at a time.")
        trial.require_state({"litres": 5 * rounds}, cause)
        trial.require(trial.run.trace.count("water") == rounds, cause)

        last, status = ("call_gardener", "alarm") if readings[rounds] < 40 else ("rest", "fine")
        cause = tr(
            "Call the gardener only if the bed is still dry after 15 litres. Otherwise, rest."
        )
        trial.require_state({"status": status}, cause)
        trial.require_equal(tr("last node"), trial.run.trace[-1], last, cause)
