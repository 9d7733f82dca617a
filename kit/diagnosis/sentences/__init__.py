"""The words of every finding. A rule chooses an id, and gives the values in braces.

The last text of each id is the fix, and those before it say what happened. The fix is written for
the kit's engine. A framework whose API differs has its own in its rulebook.
"""

from collections.abc import Mapping
from typing import Any

from kit.diagnosis.sentences import agent_framework, agents, agno, graphs
from kit.text.translation import Text, tr, tr_plural

SENTENCES = graphs.SENTENCES | agents.SENTENCES | agent_framework.SENTENCES | agno.SENTENCES
# Where either a node or its router can be at fault, these are the words for the router.
OF_A_ROUTER = graphs.OF_A_ROUTER | agents.OF_A_ROUTER
CODES = {id.partition(".")[0] for id in SENTENCES}


def filled(text: Text, values: Mapping[str, Any]) -> str:
    """A text in the current language. If it has a plural, the value `count` chooses the form."""
    if isinstance(text, str):
        return tr(text, **values)
    others = dict(values)
    return tr_plural(*text, int(others.pop("count")), **others)
