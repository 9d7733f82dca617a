from pathlib import Path

import pytest

from tests.grading.courses import small_exercise


@pytest.fixture
def doubling(tmp_path):
    return small_exercise(tmp_path / "我的 课程")


def pytest_collection_modifyitems(items):
    """Every test in tests/browser needs Chromium."""
    for item in items:
        if item.path.is_relative_to(Path(__file__).with_name("browser")):
            item.add_marker(pytest.mark.browser)
