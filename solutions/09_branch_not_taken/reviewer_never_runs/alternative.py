# The state's class supplies the default audience before any node runs.
from pydantic import BaseModel

from kit import END, START, StateGraph


class Settings(BaseModel):
    audience: str = "beginners"


class Article(BaseModel):
    settings: Settings
    draft: str = ""


builder = StateGraph(Article)
builder.add_node("writer", lambda state: {"draft": f"Tide pools for {state.settings.audience}."})
builder.add_node("reviewer", lambda state: None)
builder.add_edge(START, "writer")
builder.add_edge("writer", "reviewer")
builder.add_edge("reviewer", END)
graph = builder.compile()
