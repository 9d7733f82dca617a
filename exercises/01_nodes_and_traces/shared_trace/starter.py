# Repair `ship`, so that each call returns a trace of its own, which no later call changes.
# It must still return a dict, with the status "posted" and the same nodes in its trace.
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
