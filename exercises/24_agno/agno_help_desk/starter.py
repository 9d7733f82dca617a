# build(manual, orders, tech, general) returns a Workflow. Its input is a customer's question.
#
# - A Parallel calls `manual(question)` and `orders(question)`, once each. Both return a text.
# - Then a Router picks one of two steps. If the question contains "error", in small or capital
#   letters, that step calls `tech`. For any other question it calls `general`.
# - `tech` and `general` take the two texts, as in `tech(from_manual, from_orders)`.
#   The result of that call is the run's output.
from agno.workflow import Parallel, Router, Step, Workflow


def build(manual, orders, tech, general):
    raise NotImplementedError
