NEXT = {"pad": "pack", "pack": "post", "post": None}


def ship(fragile):
    record = {"status": "running", "trace": []}
    node = "pad" if fragile else "pack"
    while node is not None:
        record["trace"].append(node)
        node = NEXT[node]
    record["status"] = "posted"
    return record
