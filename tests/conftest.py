import pytest

from tests.grading.courses import small_exercise


@pytest.fixture
def doubling(tmp_path):
    return small_exercise(tmp_path / "我的 课程")
