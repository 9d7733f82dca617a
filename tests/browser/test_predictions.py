"""A prediction hides its result until the learner chooses, and then keeps that one choice."""

import shutil

from playwright.sync_api import expect

from kit.catalog.course import read_course
from kit.grading.choices import Choice, read_choices, store_of
from tests.browser.lab import NOTEBOOK
from tests.course.tiny import write

QUESTIONS = """version = 1

[[unpaid]]
question = "Where does an unpaid order go?"
explanation = "Payment is checked first."
options = [
  { right = "To `reject`", shows = "route → reject", why = "There is nothing to refund." },
  { wrong = "To `finish`", label = "去 `finish`", why = "That needs a paid order." },
]
"""
CODE = "from kit.examples.refund import graph\ngraph.run({'amount': 1, 'paid': False})"


def seen(lab):
    return lab.output(1).inner_text()


def test_a_prediction_takes_one_choice_and_keeps_it(lab):
    write(lab.server.workspace / "questions/test.toml", QUESTIONS)
    lab.open_cells("%load_ext kit", f"%%predict test/unpaid\n{CODE}")
    lab.run_all()
    picture, chosen = lab.output(1).locator("img"), lab.output(1).locator("[open] > summary")
    expect(lab.output(1)).to_contain_text("Where does an unpaid order go?")
    expect(picture).to_be_hidden()
    assert "Payment is checked" not in seen(lab)
    before = lab.page.evaluate(f"{NOTEBOOK}.model.toString()")

    lab.output(1).get_by_text("去 finish").click()
    expect(picture).to_be_visible()
    assert "Your prediction was not right" in seen(lab)
    assert "To finish" not in seen(lab)  # It is stored, and only its translation is shown.
    assert seen(lab).count("Payment is checked") == 1
    for option in lab.output(1).locator("summary").all():
        option.click(force=True)
        option.press("Enter")
    expect(chosen).to_have_text(["去 finish"])
    assert lab.page.evaluate(f"{NOTEBOOK}.model.toString()") == before  # So nbval still passes.

    lab.save()
    lab.reopen()
    expect(chosen).to_have_text(["去 finish"])
    lab.run_all()
    expect(chosen).to_have_text(["去 finish"])
    expect(picture).to_be_visible()
    assert read_choices(lab.path.parent) == (
        [Choice(question="test/unpaid", option="To finish")],
        [],
    )


def test_a_wrong_guess_by_keyboard_in_a_stored_card_leads_back_from_the_board(lab):
    course = read_course()
    lesson = course.lesson("4")
    address = list(lesson.predictions)[-1]
    lab.open(lesson.file)
    lab.output(address).locator(".ww-quiz-wrong > summary").first.press("Enter")
    expect(lab.output(address)).to_contain_text("Your prediction was not right")

    lab.open(course.start.file)
    board = lab.run_new_cell("from kit import progress\nprogress()")
    expect(board).to_contain_text("0 of 1 prediction right")
    board.locator(".ww-board-review").get_by_role("link", name=lesson.title).click()
    lab.page.wait_for_function(
        f"address => {NOTEBOOK}.content.activeCell?.model.sharedModel.source.includes(address)",
        arg=address,
    )
    expect(lab.cells.filter(has_text=address)).to_be_in_viewport()
    shutil.rmtree(store_of(lab.server.workspace))


def test_the_server_keeps_choices_only_for_its_own_user_and_folder(lab):
    address = f"{lab.server.url}whichway/choices?notebook="
    choice = {"question": "a/b", "option": "c"}
    user = {"Authorization": f"token {lab.server.token}"}
    post = lab.page.request.post
    assert post(f"{address}a.ipynb", data=choice).status == 403
    assert post(f"{address}../a.ipynb", data=choice, headers=user).status == 404
    assert post(f"{address}a.ipynb", data={"question": 1}, headers=user).status == 400
