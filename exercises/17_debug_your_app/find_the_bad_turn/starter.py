# Find the first step of the pizza thread that breaks a rule of the shop. Fill in all four names.
TURN = None  # The number of its turn. The first turn is 1.
NODE = None  # The name of its node, as a text.
KEY = None  # The key of the state that this node got wrong, as a text.
RIGHT_VALUE = None  # What this key should hold after that step. A list may be in any order.
