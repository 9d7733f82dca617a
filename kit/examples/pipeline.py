"""A content pipeline from workflow blocks: research in parallel, draft, revise, review, publish."""

import re
import time

from pydantic import BaseModel

from kit.models import Request, Scripted
from kit.patterns import Condition, Loop, Parallel, Router, Step, StepInput, StepOutput, Workflow

__all__ = ["build"]

TECHNICAL_WORDS = {"ai", "api", "code", "database", "python", "software"}
NOTES = {
    "papers": "Two studies found a small but real gain, and it still held up a full year later",
    "news": "Several large firms took it up this spring, and more of them say they will follow",
    "forums": "People who rely on it every day agree that the first week is by far the hardest",
}


class Search:
    """A class executor: an instance keeps its settings, and is called like a function."""

    def __init__(self, note: str, seconds: float) -> None:
        self.note = note
        self.seconds = seconds

    def __call__(self, step_input: StepInput) -> StepOutput:
        time.sleep(self.seconds)
        return StepOutput(content=self.note)


def technical_draft(step_input: StepInput) -> str:
    return f"{step_input.input}: how it works, for engineers."


def general_draft(step_input: StepInput) -> str:
    return f"{step_input.input}: why it matters, for everyone."


def check_figures(step_input: StepInput) -> str:
    return f"{step_input.previous_step_content} Figures checked."


def revise(step_input: StepInput) -> str:
    """Add the first research note that is not yet in the draft."""
    draft = step_input.previous_step_content
    notes = step_input.previous_step_outputs["research"].content.split("\n\n")
    unused = [note for note in notes if note not in draft]
    return " ".join([draft, *unused[:1]])


def long_enough(outputs: list[StepOutput]) -> bool:
    return len(outputs[-1].content) > 200


class Review(BaseModel):
    approved: bool
    reason: str


def editor(request: Request) -> str:
    """A scripted model. It wants two sources, and a source is cited in square brackets."""
    sources = len(re.findall(r"\[\w+\]", request.messages[-1].content))
    return Review(approved=sources >= 2, reason=f"Sources cited: {sources}.").model_dump_json()


def is_approved(step_input: StepInput) -> bool:
    review: Review = step_input.previous_step_content
    return review.approved


def hold(step_input: StepInput) -> str:
    return f"Not published. {step_input.previous_step_content.reason}"


def build(
    *,
    forwarding: bool = True,
    max_iterations: int = 3,
    whole_words: bool = True,
    publish_the_draft: bool = True,
    slow_research: bool = False,
) -> Workflow:
    """The pipeline, whose input is a topic. To break it, turn off a switch that is on.

    `slow_research` makes the searches finish in the reverse of their declared order.
    """

    def pick_style(step_input: StepInput) -> str:
        topic = step_input.input.lower()
        # A search in the whole text, instead of in its words, finds "ai" in "email".
        searched = re.findall(r"[a-z]+", topic) if whole_words else topic
        technical = any(word in searched for word in TECHNICAL_WORDS)
        return "technical_draft" if technical else "general_draft"

    def publish(step_input: StepInput) -> str:
        if publish_the_draft:
            return f"Published: {step_input.previous_step_outputs['rewrite'].content}"
        return f"Published: {step_input.previous_step_content}"  # That is the review.

    def search(source: str, seconds: float) -> Step:
        executor = Search(f"{NOTES[source]} [{source}].", seconds if slow_research else 0)
        return Step(name=source, executor=executor)

    return Workflow(
        name="content pipeline",
        steps=[
            Parallel(
                search("papers", 0.3),
                search("news", 0.2),
                search("forums", 0.1),
                name="research",
            ),
            Router(name="style", selector=pick_style, choices=[technical_draft, general_draft]),
            Condition(
                name="has_figures", evaluator='input.matches("[0-9]")', steps=[check_figures]
            ),
            Loop(
                name="rewrite",
                steps=[revise],
                end_condition=long_enough,
                max_iterations=max_iterations,
                forward_iteration_output=forwarding,
            ),
            Step(
                name="review",
                executor=Scripted(editor),
                instructions="Approve the article if it cites two sources or more.",
                output_schema=Review,
            ),
            Condition(name="verdict", evaluator=is_approved, steps=[publish], else_steps=[hold]),
        ],
    )
