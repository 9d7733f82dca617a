"""Only the client of LangGraph's server calls meteorjson. LangSmith falls back to `json`."""

from typing import NoReturn


def __getattr__(name: str) -> NoReturn:
    raise AttributeError(f"meteorjson.{name} does not work in a browser. Use the module json.")
