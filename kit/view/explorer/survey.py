"""`survey`, and what it returns: the counts for a program, and a report for a notebook."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from math import inf
from typing import Any

from kit.diagnosis.tally import Group, Link, Tally, commonest
from kit.record.address import format_address
from kit.record.run import Run, Turns
from kit.runners.many_threads import threads_in
from kit.text.errors import format_error
from kit.text.limits import require_count
from kit.text.times import Moment, as_timestamp
from kit.text.translation import tr
from kit.view.cards.progress_bar import with_progress_bar
from kit.view.page.saved_survey import save_survey
from kit.view.page.survey_report import as_text


def survey(
    subject: object,
    /,
    *,
    app: object = None,
    newest: int | None = None,
    since: Moment | None = None,
    until: Moment | None = None,
) -> "Survey":
    """Count what all the threads of an app did. No node runs, and nothing is written.

    subject: a compiled graph with a checkpointer, a checkpointer, a SQLite file's path, or runs.
    app: the graph, if `subject` is not one. Without it, edges that nobody took cannot be known.
    newest: read only so many threads, those that were used last.
    since, until: count only the turns that started in this period. A timedelta means so long ago.
    """
    start = -inf if since is None else as_timestamp("since", since)
    end = inf if until is None else as_timestamp("until", until)
    most = None if newest is None else require_count("newest", newest)
    source = threads_in(subject, app)
    tally = Tally(source.wiring)
    with source.opened():
        listed = [each for each in source.listing() if each.last >= start and each.first < end]
        listed.sort(key=lambda each: -each.last)
        for thread in with_progress_bar([each.id for each in listed[:most]], tr("Reading threads")):
            try:
                runs = enumerate(source.runs_of(thread))
                if turns := [(at, run) for at, run in runs if start <= (run.started_at or 0) < end]:
                    tally.add(thread, turns)
            except Exception as error:  # One damaged thread must not hide the others.
                tally.unreadable[thread] = format_error(error)
    return Survey(tally, source.runs_of)


class Survey:
    """What many threads did. A node of a subgraph is named with it, as in `billing/review`."""

    def __init__(self, tally: Tally, runs_of: Callable[[str], Sequence[Run]]) -> None:
        self._tally, self._runs_of = tally, runs_of

    @property
    def threads(self) -> list[str]:
        """The ids of the threads that were counted, the newest first."""
        return list(self._tally.threads)

    @property
    def edges(self) -> Counter[tuple[str, str]]:
        """How often each edge was taken, by its source and its target."""
        return Counter({_pair(link): count for link, count in self._tally.links.items()})

    @property
    def never_taken(self) -> set[tuple[str, str]] | None:
        """The declared edges that no turn took, or None if that cannot be known."""
        links = self._tally.never_taken
        return None if links is None else {*map(_pair, links)}

    @property
    def outcomes(self) -> Counter[str]:
        """How many turns ended in each way."""
        return Counter({name: group.turns for name, group in self._tally.outcomes.items()})

    @property
    def paths(self) -> Counter[str]:
        """How many turns took each path."""
        return Counter({name: group.turns for name, group in self._tally.paths.items()})

    @property
    def failures(self) -> list[Group]:
        """The failed turns by cause, the commonest first."""
        return commonest(self._tally.failures)

    @property
    def findings(self) -> list[Group]:
        """The turns with a finding by cause, the commonest first."""
        return self._of_level("finding")

    @property
    def notices(self) -> list[Group]:
        return self._of_level("notice")

    @property
    def other_wiring(self) -> list[str]:
        """The ids of the threads with a turn that the graph, as it is now, cannot have run."""
        return list(self._tally.other_wiring.threads)

    @property
    def unreadable(self) -> dict[str, str]:
        """For each thread that could not be read, the reason."""
        return dict(self._tally.unreadable)

    def thread(self, id: str) -> list[Run]:
        """Read one of the threads, as one Run for each turn."""
        return Turns(self._runs_of(str(id)))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write an HTML file of at most 10 MB that needs no kernel. Secrets are masked in it."""
        save_survey(self._tally, self._runs_of, path)

    def _of_level(self, level: str) -> list[Group]:
        groups = commonest(self._tally.findings)
        return [group for group in groups if group.finding and group.finding.level == level]

    def _repr_mimebundle_(self, **options: object) -> dict[str, Any]:
        from kit.view.explorer.survey_widget import outputs_of  # A script needs no widgets.

        return outputs_of(self._tally, self._runs_of) | {"text/plain": repr(self)}

    def __repr__(self) -> str:
        return as_text(self._tally)


def _pair(link: Link) -> tuple[str, str]:
    within, source, target = link
    return format_address([*within, source]), format_address([*within, target])
