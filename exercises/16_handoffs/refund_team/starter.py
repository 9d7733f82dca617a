# Build a team with the nodes `supervisor`, `tech` and `refunds`. Its input has only `messages`.
#
# supervisor  Begins each turn, and runs again after each agent. It calls `choose(messages)` once,
#             with all the messages. That returns "tech", "refunds", or "done" to end the turn.
# tech        Adds the reply of `tech_model.invoke(...)` to the messages. This model must get all
#             the customer's messages (their `type` is "human"), and no others.
# refunds     A subgraph. It calls `find_amount()` once, and then pauses with that amount as the
#             question. If the answer is "yes", it calls `pay(amount)` once, and adds the message
#             "Refunded.". After any other answer, it only adds the message "No refund.".
#
# Add no other messages. Keep the amount in a state, because several threads can wait at once.
from langchain_core.messages import AIMessage
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.types import Command, interrupt


def build(choose, tech_model, find_amount, pay, checkpointer):
    raise NotImplementedError
