# Fix `ship`. Each call must return a new dict that contains a new list. A later call must not
# change either of them. `ship` must still use `NEXT` to find each next node.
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
