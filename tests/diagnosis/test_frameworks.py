"""A finding's level and fix follow the framework, and its steps are those of the whole run."""

from string import Formatter

from kit import diagnose, load_run, observe
from kit.diagnosis.rulebooks import RULEBOOKS
from kit.diagnosis.sentences import CODES, SENTENCES
from tests.conformance.engines import ENGINES
from tests.diagnosis.graphs import wire

KIT, LANGGRAPH = ENGINES.values()


def test_a_dead_end_is_a_finding_on_the_kit_and_a_notice_on_langgraph(tmp_path):
    assert [each.level for each in diagnose(wire("START>a"))] == ["finding"]
    app = wire("START>a", on=LANGGRAPH)
    observe(app, {}).save(tmp_path / "run.json")
    for subject in (app, load_run(tmp_path / "run.json")):
        assert diagnose(subject) == []
        [notice] = diagnose(subject, notices=True)
        assert (notice.code, notice.level) == ("dead_end", "notice")


def test_notices_come_after_findings():
    found = diagnose(wire("START>a a>b,c b>a", on=LANGGRAPH), notices=True)
    assert [each.code for each in found] == ["loop_without_exit", "dead_end"]


def test_the_fix_names_the_setting_of_the_framework_that_ran():
    for on, fix in [(KIT, "max_steps."), (LANGGRAPH, "recursion_limit in the config.")]:
        [finding] = diagnose(observe(wire("START>a a>b b>c c>END", on=on), {}, max_steps=2))
        assert finding.message.endswith(f"Increase {fix}")


def test_a_rulebook_uses_only_known_ids_and_values():
    def names_in(text):
        return {name for _, name, _, _ in Formatter().parse(text) if name}

    for rulebook in RULEBOOKS.values():
        assert rulebook.notices <= CODES
        for id, fix in rulebook.fixes.items():
            assert names_in(fix) <= {"node", *names_in(str(SENTENCES[id]))}


def test_steps_in_a_subgraph_are_numbered_as_in_the_whole_run(on):
    inner = wire("START>a,b a>c b>d d>c c>END", on=on)
    middle = wire("START>inner inner>END", on=on, inner=inner)
    outer = wire("START>x x>y y>middle middle>END", on=on, middle=middle)
    [finding] = diagnose(observe(outer, {}))
    assert (finding.place, finding.step) == ("middle/inner/c", "3.1.2")
    assert "in step 3.1.2, after 'a', and in step 3.1.3, after 'd'" in finding.message
