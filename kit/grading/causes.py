"""The cause of a verdict as data, and the sentence for each kind of cause."""

from dataclasses import dataclass, field

from kit.text.translation import tr, tr_later

_SENTENCES = {
    "passed": tr_later("Your answer passes every check."),
    "starter": tr_later("This is still the starter code. Change it, then run it again."),
    # What the feedback on a student's work says.
    "starter_handed_in": tr_later("This is still the starter code."),
    "not_handed_in": tr_later("No answer to this exercise was found in your files."),
    "unread_file": tr_later("A file that may hold the answer to this exercise could not be read."),
    "attempts_disagree": tr_later("An answer in {passed} passes, but one in {failed} does not."),
    "too_many_attempts": tr_later(
        "The files hold more than {most} answers that may be to this exercise."
    ),
    "stray_code": tr_later(
        "Code in {files} may be an answer, but it names no exercise and does not pass."
    ),
    "private_check": tr_later("The answer fails a check that is used only for marking."),
    "left_to_instructor": tr_later(
        "This answer could not be graded automatically. Ask your instructor."
    ),
    # The answer could not be graded.
    "unreadable": tr_later("The answer could not be read: {problem}."),
    "not_utf8": tr_later(
        "The answer is not UTF-8 text. Save it with the encoding UTF-8 and try again."
    ),
    "too_large": tr_later("The answer is over {kilobytes} KB. Hand in only the exercise's code."),
    "grader_failed": tr_later("The grader could not run: {problem}. Try again."),
    "missing_package": tr_later(
        'This exercise needs {package}, which is not installed: run `pip install ".[{extra}]"` '
        "in the Whichway folder that you downloaded, and then restart the kernel."
    ),
    "disturbed": tr_later(
        "The answer used the grader's own files, so its verdict cannot be trusted."
    ),
    "suspect_pass": tr_later(
        "The answer passes, but it reaches for a solution, the checks or another process, "
        "so the pass cannot be trusted."
    ),
    "checks_broke": tr_later(
        "The checks themselves raised an error on this answer. If your answer does what the "
        "exercise asks, show this message to your instructor or to the course's author."
    ),
    # The answer stopped with an error.
    "syntax_error": tr_later("Your code has a syntax error, so none of it ran."),
    "magic_line": tr_later(
        "A line that starts with `%` or `!` is not Python. Move it to another cell."
    ),
    "exited": tr_later(
        "Your code exits Python before the checks are done. Remove the `exit` call."
    ),
    "crashed": tr_later(
        "Python stopped before the checks were done. Your code exited or crashed it."
    ),
    "called_input": tr_later(
        "Your code calls `input()`, but nobody can type during the checks. Remove it."
    ),
    "undefined_name": tr_later(
        "Your code uses a name that it does not define. An exercise cannot see other cells. "
        "Check the spelling, or define or import the name here."
    ),
    "out_of_memory": tr_later("Your code asked for more memory than there is."),
    "raised": tr_later("Your code raised `{error}`."),
    # The answer exceeded a limit.
    "output_limit": tr_later(
        "Your code printed more than {megabytes} MB. Look for a `print` in a loop that never ends."
    ),
    "memory_limit": tr_later(
        "Your code used more than {megabytes} MB of memory. "
        "Look for a list or a text that never stops growing."
    ),
    "disk_limit": tr_later(
        "Your code wrote more than {megabytes} MB of files. An exercise needs no large file."
    ),
    "cpu_limit": tr_later(
        "Your code ran out of time after {seconds} s of computing. Look for a loop that never ends."
    ),
    "idle_limit": tr_later(
        "Your code ran out of time after {seconds} s of waiting. "
        "Look for a sleep or a wait that never ends."
    ),
    "wall_limit": tr_later(
        "There was no result after {seconds} s. "
        "Remove any long sleep, or try again when the machine is less busy."
    ),
    # The answer does not define what the exercise asks for.
    "missing_name": tr_later("Your answer must define `{name}`, and it does not."),
    "wrong_type": tr_later("`{name}` must be of type `{expected}`, not `{found}`."),
    "not_a_function": tr_later("`{name}` must be a function, not `{found}`."),
    "not_compiled": tr_later(
        "`{variable}` is still a `{builder}`. Call its `.{method}()`, and keep the result."
    ),
    "other_framework": tr_later(
        "`{variable}` is a graph of {found}. Build it with `{module}` here."
    ),
    "not_a_graph": tr_later("`{variable}` must be a compiled graph, not `{found}`."),
    "missing_nodes": tr_later("Your graph has no node called {nodes}."),
    # The answer's graph ended in a way that the checks did not expect.
    "input_refused": tr_later(
        "Your graph refused this input. Check the keys and types of your state."
    ),
    "run_finished": tr_later("The run finished, but it should have stopped before the end."),
    "run_paused": tr_later("The run paused to ask a question, but it should have continued."),
    "run_step_limit": tr_later("The run reached the step limit before it could finish."),
}
# Where the graph is what a function of the answer returned.
_SENTENCES_ON_RESULT = {
    "not_compiled": tr_later(
        "What `{function}` returns is still a `{builder}`. "
        "Call its `.{method}()`, and keep the result."
    ),
    "other_framework": tr_later(
        "What `{function}` returns is a graph of {found}. Build it with `{module}` here."
    ),
    "not_a_graph": tr_later("What `{function}` returns must be a compiled graph, not `{found}`."),
}


@dataclass(frozen=True)
class Cause:
    """Why an answer got its verdict: a kind of cause, and the values for its sentence."""

    kind: str
    arguments: dict[str, str] = field(default_factory=dict)

    @property
    def id(self) -> str:
        """The same for all answers that make the same mistake, such as `raised:KeyError`."""
        if self.kind == "check":
            return f"check:{self.arguments['place']}"
        if self.kind == "raised":
            return f"raised:{self.arguments['error']}"
        if "name" in self.arguments:
            return f"{self.kind}:{self.arguments['name']}"
        return self.kind

    @property
    def sentence(self) -> str:
        """In the current language. The checks' own is in the language that they were run in."""
        if self.kind == "check":
            return self.arguments["sentence"]
        sentences = _SENTENCES_ON_RESULT if "function" in self.arguments else _SENTENCES
        return tr(sentences[self.kind]).format_map(self.arguments)
