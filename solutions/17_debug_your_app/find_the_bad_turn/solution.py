# The order has two cheese pizzas. The customer removes one, but `remove` takes both away.
TURN = 7
NODE = "remove"
KEY = "pizzas"
RIGHT_VALUE = ["cheese", "onion"]
