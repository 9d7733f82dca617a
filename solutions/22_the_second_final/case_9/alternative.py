# The names come from the tools, so they cannot differ.
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain.tools import tool


def build(model, act, checkpointer):
    @tool("count")
    def count_photos(album: str):
        """Count the photos of an album."""
        return act("count", album)

    @tool("share")
    def share(album: str):
        """Let everyone see an album."""
        return act("share", album)

    @tool("erase")
    def erase_album(album: str):
        """Delete an album for ever."""
        return act("erase", album)

    risky = {each.name: True for each in (share, erase_album)}
    review = HumanInTheLoopMiddleware(interrupt_on=risky)
    tools = [count_photos, share, erase_album]
    return create_agent(model, tools, middleware=[review], checkpointer=checkpointer)
