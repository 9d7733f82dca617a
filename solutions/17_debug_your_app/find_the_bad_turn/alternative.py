# Either of the two cheese pizzas may be the one that stays.
TURN, NODE, KEY = 7, "remove", "pizzas"
RIGHT_VALUE = ["onion", "cheese"]
