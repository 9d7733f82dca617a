# Define `graph`: a compiled graph whose input is `amount`. The nodes are yours to choose.
# - It always pauses with the question "manager".
# - If the manager approves more than 1000, it pauses again, with the question "finance".
# - True approves and False refuses. After any other answer, even 1, it asks the same again.
# - `status` ends as "rejected" at the first refusal, and otherwise as "approved".
from typing import TypedDict

from kit import END, START, StateGraph, interrupt

# Your state and your graph go here.
