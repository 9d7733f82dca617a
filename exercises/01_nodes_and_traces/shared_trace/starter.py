# Fix `ship`. Each call must return a new dict with a new list, which no later call changes:
#
#   fragile   "trace"                    "status"
#   False     ["pack", "post"]           "posted"
#   True      ["pad", "pack", "post"]    "posted"
NEXT = {"pad": "pack", "pack": "post", "post": None}
BLANK = {"status": "running", "trace": []}


def ship(fragile):
    record = BLANK.copy()
    node = "pad" if fragile else "pack"
    while node is not None:
        record["trace"].append(node)
        node = NEXT[node]
    record["status"] = "posted"
    return record
