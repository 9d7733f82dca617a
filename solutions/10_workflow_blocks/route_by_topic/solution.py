import re

from kit.patterns import Router, Workflow

WORDS = {"ai", "api", "python"}


def technical(step_input):
    return f"For engineers: {step_input.input}"


def general(step_input):
    return f"For everyone: {step_input.input}"


def pick_style(step_input):
    words = re.findall(r"[a-z]+", step_input.input.lower())
    return "technical" if any(word in words for word in WORDS) else "general"


workflow = Workflow(steps=[Router(selector=pick_style, choices=[technical, general])])
