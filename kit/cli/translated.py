"""Run a command, and show its help, in the learner's language.

Typer collects the help while the commands are imported, which is before the language is known.
So those texts are marked with `tr_later`, and are translated when the help is shown.
"""

import io
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from typer.core import TyperArgument, TyperCommand, TyperGroup

from kit.catalog.language import follow_workspace
from kit.cli.refusals import refusals
from kit.text.translation import LANGUAGE_VARIABLE, set_language, tr, tr_as, tr_later

Function = TypeVar("Function", bound=Callable[..., None])

tr_later("Show this message and exit.")  # The help of `--help`, which Typer adds.


def described(text: str) -> Callable[[Function], Function]:
    """Give a command its help. A docstring would do, but Babel cannot find one."""

    def describe(command: Function) -> Function:
        command.__doc__ = text
        return command

    return describe


class Commands(TyperGroup):
    def main(self, *arguments: Any, **options: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="surrogateescape")
        before = os.environ.get(LANGUAGE_VARIABLE)
        try:
            follow_workspace(Path())
            with refusals():
                return super().main(*arguments, **options)
        finally:  # `%kit` runs in a kernel, which keeps its own language.
            if before is None:
                os.environ.pop(LANGUAGE_VARIABLE, None)
            else:
                set_language(before)

    def format_help(self, context: Any, formatter: Any) -> None:
        _translate(self, context)
        for command in self.commands.values():
            _translate(command, context)
        super().format_help(context, formatter)


class Command(TyperCommand):
    def format_help(self, context: Any, formatter: Any) -> None:
        _translate(self, context)
        super().format_help(context, formatter)


def _translate(command: Any, context: Any) -> None:
    command.help, command.rich_help_panel = tr(command.help), tr_as("help", "Commands")
    for parameter in command.get_params(context):
        parameter.help = parameter.help and tr(parameter.help)
        parameter.rich_help_panel = (
            tr_as("help", "Arguments")
            if isinstance(parameter, TyperArgument)
            else tr_as("help", "Options")
        )
