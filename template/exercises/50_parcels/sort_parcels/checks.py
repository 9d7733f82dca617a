from kit.grading.trials import try_graph


def check(answer):
    try_weight(answer, 20, "letter", "A light item must go to `letter`.")
    try_weight(answer, 900, "parcel", "An item over 500 grams must go to `parcel`.")
    try_weight(answer, 500, "letter", "An item of exactly 500 grams is still a letter.")


def try_weight(answer, grams, node, rule):
    graph = answer.graph(nodes=["weigh", "letter", "parcel"])
    trial = try_graph(graph, {"grams": grams}, path=["weigh", node])
    trial.require_path(rule)
    trial.require_state({"status": "posted"}, "Every item must end with the status `posted`.")
