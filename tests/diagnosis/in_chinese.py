"""A check for the run of any fault: in Chinese, the tools say the same, and say it in Chinese."""

import re

from kit import diagnose
from kit.diagnosis.reasons import reasons, why_not
from kit.record.notes import Evaluated
from kit.text.translation import speaking

# These stay English: a value in quotes, and the message of an exception.
_QUOTED = re.compile(r"""'[^'…]*['…]|"[^"]*"|\w+(Error|Exception): [ -~]*""")
_THREE_WORDS = re.compile(r"\b[A-Za-z]+ [a-z]+ [a-z]+\b")


def _facts_and_sentences(run):
    findings = diagnose(run, notices=True)
    decisions = [reason for step in range(len(run.history)) for reason in reasons(run, step)]
    facts = [(each.id, each.level, each.place, each.steps) for each in findings]
    facts += [(each.step, each.node, each.taken, each.not_taken) for each in decisions]
    sentences = [each.message for each in findings] + [each.sentence for each in decisions]
    return facts, sentences + [why_not(run, name).sentence for name in run.wiring.names]


def assert_same_in_chinese(run):
    english_facts, _ = _facts_and_sentences(run)
    with speaking("zh"):
        facts, sentences = _facts_and_sentences(run)
    assert facts == english_facts
    errors = [note.error for task in run.tasks for note in task.noted(Evaluated) if note.error]
    for sentence in sentences:
        assert re.search("[。？]", sentence), sentence
        for error in errors:
            sentence = sentence.replace(error.rstrip("."), "")
        assert not _THREE_WORDS.search(_QUOTED.sub("", sentence)), sentence
