"""Write a survey as one HTML file, with as many of its threads as fit."""

import os
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice, zip_longest

from kit.diagnosis.tally import Tally
from kit.record.run import Run
from kit.record.stored import Values
from kit.text.translation import tr
from kit.view.page.saved import as_json, data_of, page_file, write_page
from kit.view.page.survey_report import THREADS_IN_A_ROW, Report, label_of, tables_of
from kit.view.page.turn import Turn
from kit.view.picture.markup import tag, to_markup
from kit.view.picture.result_line import describe_result

MOST_BYTES = 8_500_000  # Of threads. The whole page then stays under 10 MB.
MOST_THREADS = 150
MOST_TURNS = 30  # Of one thread.


def save_survey(
    tally: Tally, runs_of: Callable[[str], Sequence[Run]], path: str | os.PathLike[str]
) -> None:
    file = page_file(path)
    threads: dict[str, Values] = {}
    room = MOST_BYTES
    for thread, turn in islice(_examples_first(tally), MOST_THREADS):
        data = _thread_data(thread, runs_of(thread), turn)
        size = len(as_json(data).encode(errors="backslashreplace"))
        if size <= room:
            threads[thread], room = data, room - size

    numbers = {thread: number for number, thread in enumerate(tally.threads) if thread in threads}
    buttons = [
        tag("button", "", label_of(thread), type="button", data_thread=number)
        for thread, number in numbers.items()
    ]
    title = tr(
        "The threads in this page: {shown:,} of {total:,}",
        shown=len(threads),
        total=len(tally.threads),
    )
    notes = [tag("details", "ww-survey-threads", tag("summary", "", title), *buttons)]
    if left_out := len(tally.threads) - len(threads):
        advice = tr(
            "To keep this page small, threads were left out: {left_out:,}. They are in all the "
            "counts. To open one, use kit show with --thread ID, or survey(...).thread(ID).",
            left_out=left_out,
        )
        notes.append(tag("p", "ww-survey-aside", advice))
    report = to_markup(Report(tally, threads).html(*notes))
    by_number = {numbers[thread]: data for thread, data in threads.items()}
    write_page(file, {"report": report, "threads": by_number}, "saved_survey.js")


def _examples_first(tally: Tally) -> Iterator[tuple[str, int | None]]:
    """The first thread of each row, then the second of each, and at the end all the others."""
    rows = [
        islice(group.threads.items(), THREADS_IN_A_ROW)
        for _, groups, most in tables_of(tally)
        for group in groups[:most]
    ]
    examples = filter(None, chain.from_iterable(zip_longest(*rows)))
    seen = set()
    for thread, turn in chain(examples, ((thread, None) for thread in tally.threads)):
        if thread not in seen:
            seen.add(thread)
            yield thread, turn


def _thread_data(thread: str, runs: Sequence[Run], turn: int | None) -> Values:
    """Of a long thread, the turns up to the one that a table points to."""
    end = len(runs) if turn is None else min(len(runs), max(turn + 1, MOST_TURNS))
    first = max(end - MOST_TURNS, 0)
    title = tr("Thread {id}", id=label_of(thread))
    if end - first < len(runs):
        title = tr(
            "Thread {id}: this page has its turns {first} to {last} of {total}",
            id=label_of(thread),
            first=first + 1,
            last=end,
            total=len(runs),
        )
    data = data_of([Turn(describe_result(run), run) for run in runs[first:end]])
    return data | {"title": title, "first": first}
