from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware, wrap_tool_call
from langchain.messages import ToolMessage

PROMPT = "You work at a theatre."
RULES = {
    "refund": {"allowed_decisions": ["approve", "edit", "reject"]},
    "cancel_show": {"allowed_decisions": ["approve", "reject"]},
}


@wrap_tool_call
def report_errors(request, handler):
    try:
        return handler(request)
    except ConnectionError as error:
        return ToolMessage(str(error), tool_call_id=request.tool_call["id"], status="error")


def build(model, tools, checkpointer):
    middleware = [HumanInTheLoopMiddleware(interrupt_on=RULES), report_errors]
    return create_agent(
        model, tools, system_prompt=PROMPT, middleware=middleware, checkpointer=checkpointer
    )
