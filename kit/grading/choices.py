"""The option that a learner chose in each prediction.

Each choice is a small file that is never changed, and its name begins with the time. The earliest
choice counts, so two tabs cannot overwrite each other. On the site, web/choices.js writes them.
"""

import secrets
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from kit.catalog.files import write_atomically
from kit.catalog.lookup import find_workspace
from kit.catalog.questions import Option, Question
from kit.grading.progress import progress_folder
from kit.text.translation import tr


class Choice(BaseModel, strict=True):
    version: Literal[1] = 1
    question: str  # As its cell names it, such as `04/five_steps`.
    option: str  # As the card shows it, which is without backticks.


def record_choice(folder: Path, choice: Choice) -> None:
    """Store a choice in the workspace that this folder is in."""
    name = f"{time.time_ns() // 1_000_000}-{secrets.randbits(32)}.json"
    write_atomically(store_of(folder) / name, choice.model_dump_json().encode())


def read_choices(folder: Path) -> tuple[list[Choice], list[str]]:
    """The choices, the oldest first, and what is wrong with each file that cannot be used."""
    choices, faults = [], []
    for file in sorted(store_of(folder).glob("[!.]*.json")):
        try:
            choices.append(Choice.model_validate_json(file.read_text(encoding="utf-8-sig")))
        except (OSError, ValueError):
            faults.append(
                tr(
                    "{file} is damaged, or is from a newer Whichway, and was left as it is. "
                    "Upgrade, or delete it and make that prediction again.",
                    file=file,
                )
            )
    return choices, faults


def chosen_option(address: str, question: Question, choices: Sequence[Choice]) -> Option | None:
    """The first choice that is still an option. If the options have changed, it is asked again."""
    options = {option.text.replace("`", "").strip(): option for option in question.options}
    chosen = (options.get(choice.option) for choice in choices if choice.question == address)
    return next(filter(None, chosen), None)


def store_of(folder: Path) -> Path:
    return progress_folder(find_workspace(folder).resolve()) / "choices"
