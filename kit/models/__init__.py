"""Scripted, recorded and live models behind one interface, and a parser for what they reply."""

from kit.engine.messages import Message
from kit.models.calls import run_tool
from kit.models.errors import ModelError, ReplyError
from kit.models.interface import Model, Request
from kit.models.live import OpenAICompatible
from kit.models.recorded import Recorded
from kit.models.replies import parse_reply
from kit.models.scripted import Scripted

__all__ = [
    "Message",
    "Model",
    "ModelError",
    "OpenAICompatible",
    "Recorded",
    "ReplyError",
    "Request",
    "Scripted",
    "parse_reply",
    "run_tool",
]
