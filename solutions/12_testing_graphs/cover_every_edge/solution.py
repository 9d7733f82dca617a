ORDERS = [
    {"amount": 80, "paid": False},
    {"amount": 200, "paid": True, "approval": True},
    {"amount": 100, "paid": True},
    {"amount": 101, "paid": True},
]
