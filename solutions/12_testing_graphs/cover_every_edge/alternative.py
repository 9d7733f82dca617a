ORDERS = [
    {"amount": amount, "paid": amount > 1, "approval": amount == 900}
    for amount in (1, 50, 500, 900)
]
