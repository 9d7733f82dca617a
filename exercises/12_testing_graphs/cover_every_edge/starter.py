# Add to ORDERS, up to four in all, so that their runs take every edge of the refund graph.
# Each order is a dict with `amount`, `paid` and, if you like, `approval`.
ORDERS = [
    {"amount": 80, "paid": False},
    {"amount": 200, "paid": True, "approval": True},
]
