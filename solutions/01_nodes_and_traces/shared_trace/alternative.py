# No list is ever changed. Each node makes a longer list, so it is safe to share the empty one.
NEXT = {"pad": "pack", "pack": "post", "post": None}
BLANK = {"status": "running", "trace": []}


def carry_on(record, node):
    if node is None:
        return record | {"status": "posted"}
    return carry_on(record | {"trace": [*record["trace"], node]}, NEXT[node])


def ship(fragile):
    return carry_on(BLANK, "pad" if fragile else "pack")
