"""Only the client of LangGraph's server calls meteorjson. LangSmith falls back to `json`."""

from typing import NoReturn

from kit.text.translation import tr


def __getattr__(name: str) -> NoReturn:
    raise AttributeError(
        tr("meteorjson.{name} does not work in a browser. Use the module json.", name=name)
    )
