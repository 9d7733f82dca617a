"""Read a thread of a checkpointer, as one Run for each turn."""

from typing import Any, NamedTuple

from kit.record.run import Run
from kit.record.steps import Pause
from kit.record.wiring import Wiring
from kit.runners.langgraph.threads.loading import SavedThread
from kit.runners.langgraph.threads.pauses import open_questions
from kit.runners.langgraph.threads.runs import RunMaker
from kit.runners.langgraph.threads.saved import SavedTurn
from kit.runners.langgraph.threads.shown_wiring import wiring_shown_by
from kit.runners.langgraph.threads.turns import TurnReader
from kit.runners.langgraph.threads.ways import fits
from kit.text.translation import tr


class ReadTurn(NamedTuple):
    run: Run
    configs: tuple[dict[str, Any], ...]  # Of the checkpoint after each applied step.


def read_turns(
    saver: Any,
    thread_id: str,
    app: Any = None,
    wiring: Wiring | None = None,
    last_id: str | None = None,
    **fields: Any,
) -> list[ReadTurn]:
    """The turns that led to the newest checkpoint, or to the one with the id `last_id`.

    A turn that the app cannot have run gets the wiring that the thread shows. So does every turn
    if there is no app. `fields` are more fields of each Run.
    """
    thread = SavedThread(saver, thread_id)
    checkpoints = thread.namespaces.get("")
    if not checkpoints:
        raise ValueError(
            tr(
                "The checkpointer has no thread {thread_id!r}. Check the thread_id, and that the "
                "checkpointer opens the right database.",
                thread_id=thread_id,
            )
        )
    last = next((each for each in reversed(checkpoints) if last_id in (None, each.id)), None)
    if last is None:
        raise ValueError(
            tr(
                "The thread {thread_id!r} has no checkpoint {checkpoint_id!r}. Leave "
                "checkpoint_id out to read the whole thread.",
                thread_id=thread_id,
                checkpoint_id=last_id,
            )
        )
    turns = TurnReader(thread).turns(last)
    wirings = {turn: wiring for turn in turns if wiring and fits(turn, wiring)}
    if others := [turn for turn in turns if turn not in wirings]:
        wirings |= dict.fromkeys(others, wiring_shown_by(others))
    makers = {each: RunMaker(each, app, thread.shared) for each in {*wirings.values()}}

    read, left_open = [], tuple[Pause, ...]()
    for turn in turns:
        run = makers[wirings[turn]].run_of(turn, thread=thread_id, open_before=left_open, **fields)
        read.append(ReadTurn(run, _configs(turn)))
        left_open = () if turn.steps[-1].end else open_questions(turn.steps[-1].tasks)
    return read


def _configs(turn: SavedTurn) -> tuple[dict[str, Any], ...]:
    """After an edit, the run goes on from the edited checkpoint."""
    starts = [step.start for step in turn.steps[1:] if step.start]
    return tuple(each.config for each in ([*starts, turn.last] if turn.steps[-1].end else starts))
