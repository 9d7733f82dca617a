# The middleware is a class, and it adds the system prompt too.
from langchain.agents import create_agent
from langchain.agents.middleware import AgentMiddleware, HumanInTheLoopMiddleware
from langchain.messages import SystemMessage, ToolMessage

PROMPT = "You work at a theatre."


class BoxOffice(AgentMiddleware):
    def wrap_model_call(self, request, handler):
        return handler(request.override(system_message=SystemMessage(PROMPT)))

    def wrap_tool_call(self, request, handler):
        try:
            return handler(request)
        except ConnectionError:
            return ToolMessage("No answer.", tool_call_id=request.tool_call["id"], status="error")


def build(model, tools, checkpointer):
    review = HumanInTheLoopMiddleware(
        {
            "find_ticket": False,
            "refund": {"allowed_decisions": ["reject", "edit", "approve"]},
            "cancel_show": {"allowed_decisions": ["reject", "approve"]},
        }
    )
    return create_agent(model, tools, middleware=[BoxOffice(), review], checkpointer=checkpointer)
