import subprocess
import sys

import pytest
import re2
from hypothesis import given, settings
from hypothesis import strategies as st

from kit.patterns import re2_fallback

PIECES = r"a B 字 . ^ $ | * + ? {2} \d \D \w \W \s \S \b \z \. \$ [a$] [^\d] [\w-] (a|b) (?:a) ()"
patterns = st.lists(st.sampled_from(PIECES.split()), max_size=4).map("".join)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.sampled_from(["", "(?i)", "(?s)"]), patterns, st.text("abB字é1١ \n\v.$", max_size=4))
def test_a_pattern_that_is_accepted_matches_as_in_re2(flag, pattern, text):
    try:
        ours = re2_fallback.search(flag + pattern, text)
    except NotImplementedError:
        return
    assert bool(ours) == bool(re2.search(flag + pattern, text))


@pytest.mark.parametrize(
    ("pattern", "text", "matches"),
    [
        ("[0-9]", "5 tips", True),
        (r"^\d+$", "12\n", False),
        (r"\d", "١", False),
        (r"[\w-a]", "-", True),
        (r"[\s-a]", "A", False),
        (r"\bai\b", "用ai写", True),
        ("(?i)École", "éCOLE", True),
    ],
)
def test_the_usual_patterns_are_accepted(pattern, text, matches):
    assert bool(re2_fallback.search(pattern, text)) == bool(re2.search(pattern, text)) == matches


@pytest.mark.parametrize(
    "pattern", [r"\pL", "[[:alpha:]]", "(?m)a$", "a(?=b)", r"(a)\1", "a{,2}", r"[\D]", "a*+", "("]
)
def test_any_other_pattern_is_refused(pattern):
    with pytest.raises(NotImplementedError, match="where RE2 is not installed"):
        re2_fallback.search(pattern, "a")


@pytest.mark.slow
def test_the_pipeline_runs_its_cel_without_re2():
    program = (
        "import sys; sys.modules['re2'] = None; from kit.examples.pipeline import build;"
        "print(['check_figures' in build().run(topic).trace for topic in ('5 tips', 'tips')],"
        "sys.modules.get('re2'))"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed == "[True, False] None\n"
