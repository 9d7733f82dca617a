# Build an agent with `create_agent`. The `tools` are `find_ticket`, `refund` and `cancel_show`.
# `build` returns the agent, which uses the `model` and the `checkpointer` that you get.
#
# - Each call of the model begins with the system prompt PROMPT. The thread does not store it.
# - `find_ticket` needs no approval. Use `HumanInTheLoopMiddleware` to pause before the other two.
# - For `refund`, a person may approve, edit or reject. For `cancel_show`, they may only approve or
#   reject. Allow no other decision.
# - If a tool raises ConnectionError, it is not tried again. Its call gets a result with the status
#   "error", and the model replies. Any other error fails the run.
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware, wrap_tool_call
from langchain.messages import ToolMessage

PROMPT = "You work at a theatre."


def build(model, tools, checkpointer):
    raise NotImplementedError
