"""The pages that `kit grade` writes, on a phone."""

import pytest

from kit.catalog.course import read_course
from kit.course.gradebook.grade_class import grade_class
from kit.course.gradebook.outputs import Outputs
from tests.course.gradebook.downloads import as_zip, notebook

pytestmark = pytest.mark.slow

WIDTH = 360
PAPER = {"light": "rgb(255, 255, 255)", "dark": "rgb(17, 17, 17)"}
STUDENT = "a_student_with_a_long_name_and_no_spaces"
TEXT_SIZES = "all => all.map(each => parseFloat(getComputedStyle(each).fontSize))"
SCALES = "all => all.map(each => each.getBoundingClientRect().width / each.naturalWidth)"


def test_the_class_chart_and_the_feedback_fit_a_phone_in_both_themes(page, tmp_path):
    course, names = read_course(), ["refund_graph", "static_edge_beside_router"]
    answers = notebook(**{name: course.exercise(name).mistakes[0].source for name in names})
    download = as_zip(tmp_path, {f"{STUDENT}.ipynb": answers})
    grade_class(download, Outputs(feedback=tmp_path / "pages"), course, names)
    page.set_viewport_size({"width": WIDTH, "height": 740})

    for name, drawing in {"class": ".ww-feedback-bar", STUDENT: "img"}.items():
        page.goto((tmp_path / f"pages/{name}.html").as_uri())
        page.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
        for theme, paper in PAPER.items():
            page.emulate_media(color_scheme=theme)
            assert page.evaluate("getComputedStyle(document.body).backgroundColor") == paper
            assert page.evaluate("document.documentElement.scrollWidth") == WIDTH
            assert min(page.locator("main *").evaluate_all(TEXT_SIZES)) >= 12
        widths = [each.bounding_box()["width"] for each in page.locator(drawing).all()]
        assert len(widths) == len(names)
        assert all(0.8 * WIDTH < width < WIDTH for width in widths), widths
    assert min(page.locator("img").evaluate_all(SCALES)) > 0.85  # A node's name has 14 pixels.
