"""Record LangChain's calls in a task. The code is named as text, so that it loads only if used."""

from functools import cache
from pkgutil import resolve_name

_named = cache(resolve_name)


def record_langchain_calls() -> None:
    _named("kit.runners.kit_langchain:record_calls")()
