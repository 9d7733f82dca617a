# The photo service's rules:
#
# - The model knows the tools as `count`, `share` and `erase`. Those names must stay.
# - `share` and `erase` run only after the owner approves.
# - The owner answers with one decision for each call that waits, "approve" or "reject":
#   {"decisions": [{"type": "approve"}]}.
# - `count` needs no approval.
# - A rejected call does not run. The other calls of that reply still do.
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

    review = HumanInTheLoopMiddleware(interrupt_on={"erase_album": True, "share": True})
    tools = [count_photos, share, erase_album]
    return create_agent(model, tools, middleware=[review], checkpointer=checkpointer)
