"""Triage: a model classifies a ticket, and a gateway hands it to one specialist or to a person."""

from typing import Any, Literal

from pydantic import BaseModel, Field, field_validator

from kit.engine.builder import StateGraph
from kit.engine.graph import CompiledGraph
from kit.engine.messages import Message
from kit.examples.model_reply import ask_model
from kit.models.errors import ReplyError
from kit.models.interface import Model
from kit.models.replies import parse_reply
from kit.patterns.gateways import Case, Exclusive
from kit.text.names import END, START

__all__ = ["Classification", "build", "prompt"]

ProblemType = Literal["TECHNICAL", "BILLING", "COMPLAINT", "MANUAL_REVIEW"]

THRESHOLD = 0.80

# The recordings hold these exact words. After a change, run scripts/record_replies.py again.
INSTRUCTIONS = """\
You sort support tickets. Reply with one JSON object and nothing else.
problemType is one of:
TECHNICAL: errors, crashes, logins, something does not work
BILLING: charges, invoices, prices, refunds
COMPLAINT: rude staff, bad service
MANUAL_REVIEW: anything else, or you are not sure
confidence is a number from 0 to 1.
Example: {"problemType": "TECHNICAL", "confidence": 0.9}"""


class Classification(BaseModel):
    problem_type: ProblemType = Field(alias="problemType")
    confidence: float = Field(ge=0, le=1)

    @field_validator("problem_type", mode="before")
    @classmethod
    def in_any_case(cls, value: object) -> object:
        return value.upper() if isinstance(value, str) else value


class Triage(BaseModel):
    ticket: str
    reply: str = ""  # The model's reply, unchanged.
    problem_type: ProblemType | None = None
    confidence: float | None = None
    reason: str = ""  # Why a person has to look.
    technical_answer: str = ""
    billing_answer: str = ""
    complaint_answer: str = ""
    manual_answer: str = ""
    final_answer: str = ""


def prompt(ticket: str) -> list[Message]:
    return [
        Message(role="system", content=INSTRUCTIONS),
        Message(role="user", content=f"Ticket: {ticket}\nJSON:"),
    ]


def parse(state: Triage) -> dict[str, Any]:
    """Turn the reply into a type that is safe to route on. An unclear one goes to a person."""
    if state.reason:  # The reply cannot be used.
        return {"problem_type": "MANUAL_REVIEW"}
    try:
        parsed = parse_reply(state.reply, Classification)
    except ReplyError as error:
        return {"problem_type": "MANUAL_REVIEW", "reason": error.reason}
    if parsed.problem_type == "MANUAL_REVIEW":
        reason = "The model asked for a person."
    elif parsed.confidence < THRESHOLD:
        reason = (
            f"The confidence in {parsed.problem_type} is {parsed.confidence}, below {THRESHOLD}."
        )
    else:
        return {"problem_type": parsed.problem_type, "confidence": parsed.confidence}
    return {"problem_type": "MANUAL_REVIEW", "confidence": parsed.confidence, "reason": reason}


def technical(state: Triage) -> dict[str, str]:
    return {"technical_answer": f"An engineer will look into this: {state.ticket}"}


def billing(state: Triage) -> dict[str, str]:
    return {"billing_answer": f"Billing will check your account: {state.ticket}"}


def complaint(state: Triage) -> dict[str, str]:
    return {"complaint_answer": f"We are sorry. A manager will answer this: {state.ticket}"}


def manual_review(state: Triage) -> dict[str, str]:
    return {"manual_answer": f"A person will read this: {state.ticket}"}


def answer(state: Triage) -> dict[str, str]:
    """Pick by the type, so that the final answer never depends on who ran last."""
    answers: dict[str | None, str] = {
        "TECHNICAL": state.technical_answer,
        "BILLING": state.billing_answer,
        "COMPLAINT": state.complaint_answer,
    }
    return {"final_answer": answers.get(state.problem_type, state.manual_answer)}


gateway = Exclusive(
    Case("technical", when=lambda s: s.problem_type == "TECHNICAL", priority=30, label="TECHNICAL"),
    Case("billing", when=lambda s: s.problem_type == "BILLING", priority=20, label="BILLING"),
    Case("complaint", when=lambda s: s.problem_type == "COMPLAINT", priority=10, label="COMPLAINT"),
    Case("manual_review"),
)


def build(model: Model) -> CompiledGraph:
    """The graph takes `ticket`. Its results are `problem_type` and `final_answer`."""

    def classify(state: Triage) -> dict[str, str]:
        return ask_model(model, prompt(state.ticket), Classification)

    builder = StateGraph(Triage)
    for node in (classify, parse, technical, billing, complaint, manual_review, answer):
        builder.add_node(node)
    builder.add_edge(START, "classify")
    builder.add_edge("classify", "parse")
    builder.add_conditional_edges("parse", gateway)
    for handler in gateway.destinations:
        builder.add_edge(handler, "answer")
    builder.add_edge("answer", END)
    return builder.compile()
