"""The words of every finding. A rule chooses an id, and gives the values in braces.

Each id has two texts: what happened, and the fix. The fix is written for the kit's engine. A
framework whose API differs has its own in its rulebook.
"""

from kit.diagnosis.sentences import agent_framework, agents, agno, graphs

SENTENCES = graphs.SENTENCES | agents.SENTENCES | agent_framework.SENTENCES | agno.SENTENCES
CODES = {id.partition(".")[0] for id in SENTENCES}
