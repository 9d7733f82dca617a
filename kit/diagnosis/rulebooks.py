"""For each framework: the rules that hold there, what is only a notice, and its own fixes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from kit.diagnosis import (
    block_rules,
    message_rules,
    mutation_rules,
    reducer_rules,
    route_rules,
    wiring_rules,
    write_rules,
)
from kit.diagnosis.agents import (
    error_rules,
    handoff_rules,
    history_rules,
    leftover_rules,
    pairing_rules,
    pause_rules,
    repeat_rules,
)
from kit.diagnosis.agents.timeline import Timeline
from kit.diagnosis.finding import Finding, Level
from kit.diagnosis.sentences import agent_framework, agno, langgraph
from kit.record.run import Run
from kit.record.wiring import Wiring

# A rule on a graph also gets the graph's runs, if any, since they can show undeclared edges.
GraphRule = Callable[[Wiring, list[Run]], Iterable[Finding]]
RunRule = Callable[[Run], Iterable[Finding]]  # It is applied to each subgraph's runs too.
AgentRule = Callable[[Timeline], Iterable[Finding]]


@dataclass(frozen=True)
class Rulebook:
    on_a_graph: Sequence[GraphRule] = ()
    on_a_run: Sequence[RunRule] = ()
    on_an_agent: Sequence[AgentRule] = ()
    notices: frozenset[str] = frozenset()  # The codes that a correct app can have too.
    fixes: Mapping[str, str] = field(default_factory=dict)  # By id.

    def judged(self, finding: Finding) -> Finding:
        """The finding with the level and the fix that it has in this framework."""
        level: Level = "notice" if finding.code in self.notices else "finding"
        return replace(finding, level=level, own_fix=self.fixes.get(finding.id))


_KIT = Rulebook(
    on_a_graph=[wiring_rules.faults_in_wiring, reducer_rules.faults_in_schema],
    on_a_run=[
        *route_rules.RULES,
        write_rules.unknown_keys,
        mutation_rules.changes_in_place,
        write_rules.write_conflicts,
        write_rules.coroutines_written,
        reducer_rules.old_values_added_again,
        reducer_rules.items_sent_back,
    ],
    on_an_agent=[
        handoff_rules.dropped_work,
        handoff_rules.swallowed_handoffs,
        pairing_rules.unpaired_messages,
        pairing_rules.broken_calls,
        repeat_rules.same_calls,
        history_rules.repeated_prompts,
        history_rules.resent_history,
        history_rules.ignored_removals,
        error_rules.unstorable_values,
        pause_rules.misplaced_answers,
        pause_rules.abandoned_pauses,
        pause_rules.calls_repeated_on_resume,
        error_rules.caught_errors,
        leftover_rules.values_from_earlier_turns,
        leftover_rules.ignored_clearings,
        handoff_rules.writes_left_behind,
        history_rules.removals_left_behind,
        history_rules.overwritten_history,
        history_rules.growing_history,
    ],
    notices=frozenset(
        {
            "repeated_on_resume",
            "question_changed",
            "pause_abandoned",
            "error_caught",
            "value_from_earlier_turn",
            "subgraph_write_lost",
            "history_overwritten",
            "clear_ignored",
            "history_grows",
        }
    ),
)

RULEBOOKS = {
    "kit": _KIT,
    "langgraph": replace(_KIT, notices=_KIT.notices | {"dead_end"}, fixes=langgraph.FIXES),
    "agent_framework": Rulebook(
        on_a_graph=[message_rules.hidden_cases],
        on_a_run=message_rules.RULES,
        on_an_agent=[repeat_rules.same_calls, error_rules.caught_errors],
        notices=agent_framework.NOTICES,
    ),
    "agno": Rulebook(
        on_a_graph=[block_rules.faults_in_blocks],
        on_a_run=block_rules.RULES,
        on_an_agent=[repeat_rules.same_calls, block_rules.errors_caught_in_steps],
        notices=agno.NOTICES,
    ),
}
