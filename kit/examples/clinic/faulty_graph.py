"""The clinic's graph. It should rewrite a draft until it is accepted. Each fault has a switch.

    writer → reviewer → parse → save_draft → publisher
       ↑                  ↓
       └─────────── handle_review

When a branch does not run, ask three questions in turn. Was the decision reached? Did the reply
parse? What did the selection return?
"""

import json
import operator
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from kit.engine.builder import StateGraph
from kit.engine.graph import CompiledGraph
from kit.models import Request, Scripted, parse_reply
from kit.patterns import Case, Inclusive, MultiSelection
from kit.text.names import END, START

MAX_DRAFTS = 3
INSTRUCTIONS = "Review the draft. Reply in JSON: review_result (Yes or No), reason, draft_content."
SOURCES = "Sources are listed at the end."

Update = dict[str, Any]


class Review(BaseModel):
    review_result: Literal["Yes", "No"]  # This Literal is what makes a later == "Yes" safe.
    reason: str
    draft_content: str


class Article(BaseModel):
    topic: str = "Tide pools"
    first_good_draft: int = Field(default=2, ge=1, le=MAX_DRAFTS + 1)
    round: int = 0
    draft: str = ""
    reply: str = ""
    review: Review | None = None
    feedback: str = ""
    status: Literal["drafting", "sent_back", "saved", "published"] = "drafting"
    log: Annotated[list[str], operator.add] = []


@dataclass
class Event:
    text: str


class Published(Event):
    """Every Published is an Event too, so it passes both isinstance tests."""


def editor(request: Request) -> str:
    """A scripted model. Without a schema, it puts a code fence or words around its JSON."""
    draft = request.messages[-1].content
    good = draft.endswith(SOURCES)
    result, reason = ("Yes", "It is well sourced.") if good else ("No", "It names no sources.")
    reply = json.dumps({"review_result": result, "reason": reason, "draft_content": draft})
    if request.schema:
        return reply
    return f"Sure! Here is my review: {reply}" if good else f"```json\n{reply}\n```"


def is_accepted(state: Article) -> bool:
    return state.review is not None and state.review.review_result == "Yes"


def is_refused(state: Article) -> bool:
    """Faulty on purpose: the reviewer says "No". An `else` would have left no gap."""
    return state.review is not None and str(state.review.review_result) == "no"


def select_targets(state: Article, target_ids: list[str]) -> list[str]:
    handle_review_id, save_draft_id = target_ids  # By position: right for one order only.
    if is_accepted(state):
        return [save_draft_id]
    return [handle_review_id]


def handle_review(state: Article) -> Update:
    return {"feedback": state.review and state.review.reason, "status": "sent_back"}


def rewrite_or_stop(state: Article) -> str:
    return "rewrite" if state.round < MAX_DRAFTS else "out of drafts"


def save_draft(state: Article) -> Update:
    return {"status": "saved"}


def build(
    *,
    missing_setting: bool = False,
    json_only_in_prompt: bool = False,
    swapped_targets: bool = False,
    no_outgoing_edge: bool = False,
    no_back_edge: bool = False,
    conditions_on_edges: bool = False,
    double_log: bool = False,
    use_parse_reply: bool = False,
) -> CompiledGraph:
    """The clinic's graph. Each switch but the last turns a fault on.

    `json_only_in_prompt` has two fixes: turn it off, which asks the model for the schema, or
    turn on `use_parse_reply`.
    """
    settings = {} if missing_setting else {"audience": "beginners"}

    def writer(state: Article) -> Update:
        number = state.round + 1
        draft = f"{state.topic} for {settings['audience']}, draft {number}."
        if number >= state.first_good_draft:
            draft += f" {SOURCES}"
        return {"draft": draft, "round": number, "status": "drafting"}

    def reviewer(state: Article) -> Update:
        messages = [("system", INSTRUCTIONS), ("user", state.draft)]
        reply = Scripted(editor).invoke(messages, schema=None if json_only_in_prompt else Review)
        return {"reply": reply.content}

    def parse(state: Article) -> Update:
        if use_parse_reply:
            return {"review": parse_reply(state.reply, Review)}
        return {"review": Review.model_validate_json(state.reply)}

    def publisher(state: Article) -> Update:
        event: Event = Published(f"Published: {state.draft}")
        log = []
        if isinstance(event, Published):
            log.append(event.text)
        if double_log and isinstance(event, Event):  # It should have been an elif.
            log.append(event.text)
        return {"status": "published", "log": log}

    builder = StateGraph(Article)
    for node in (writer, reviewer, parse, handle_review, save_draft, publisher):
        builder.add_node(node)
    builder.add_edge(START, "writer")
    builder.add_edge("writer", "reviewer")
    builder.add_edge("reviewer", "parse")
    builder.add_edge("save_draft", "publisher")
    builder.add_edge("publisher", END)

    if conditions_on_edges:
        cases = Case("handle_review", when=is_refused), Case("save_draft", when=is_accepted)
        builder.add_conditional_edges("parse", Inclusive(*cases))
    else:
        targets = ["handle_review", "save_draft"]
        if swapped_targets:
            targets.reverse()
        builder.add_conditional_edges(
            "parse", MultiSelection(targets, selection_func=select_targets)
        )

    if no_outgoing_edge:
        pass
    elif no_back_edge:
        builder.add_edge("handle_review", END)
    else:
        ways = {"rewrite": "writer", "out of drafts": END}
        builder.add_conditional_edges("handle_review", rewrite_or_stop, ways)
    return builder.compile()
