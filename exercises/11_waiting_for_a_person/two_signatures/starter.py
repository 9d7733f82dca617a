# Define `graph`, a compiled graph whose input has the key `amount`. You choose the nodes.
# - Every run pauses with the question "manager".
# - If the manager approves an amount over 1000, it pauses again, with the question "finance".
# - True approves and False refuses. After any other answer, even 1 or 0, the run asks the same
#   question again, as often as needed.
# - The first refusal ends the run with the `status` "rejected". Otherwise it ends as "approved".
# - During a pause, `status` is neither "approved" nor "rejected".
from typing import TypedDict

from kit import END, START, StateGraph, interrupt

# Your state and your graph go here.
