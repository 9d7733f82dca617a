import pytest

from kit import diagnose, load_run, observe
from tests.conformance.conftest import on  # noqa: F401
from tests.diagnosis.in_chinese import assert_same_in_chinese


@pytest.fixture
def ids(tmp_path):
    """Runs a graph and gives its findings as `id at node`. A saved run must have the same."""

    def findings_of(graph, input=None, **options):
        run = observe(graph, input or {}, **options)
        run.save(tmp_path / "run.json")
        assert diagnose(load_run(tmp_path / "run.json")) == diagnose(run)
        assert_same_in_chinese(run)
        return [f"{finding.id} at {finding.place}" for finding in diagnose(run)]

    return findings_of
