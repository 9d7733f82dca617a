"""A prediction hides its result until the learner chooses, also in a notebook that is reopened."""

from playwright.sync_api import expect

from tests.course.tiny import write

QUESTIONS = """version = 1

[[unpaid]]
question = "Where does an unpaid order go?"
explanation = "Payment is checked first."
options = [
  { right = "To `reject`", shows = "route → reject", why = "There is nothing to refund." },
  { wrong = "To `finish`", why = "That needs a paid order." },
]
"""
CODE = "from kit.examples.refund import graph\ngraph.run({'amount': 1, 'paid': False})"


def seen(lab):
    return lab.output(1).inner_text()


def test_the_result_appears_only_after_a_choice_by_mouse_or_keyboard(lab):
    write(lab.server.workspace / "questions/test.toml", QUESTIONS)
    lab.open_cells("%load_ext kit", f"%%predict test/unpaid\n{CODE}")
    lab.run_all()
    picture = lab.output(1).locator("img")
    expect(lab.output(1)).to_contain_text("Where does an unpaid order go?")
    expect(picture).to_be_hidden()
    assert "Payment is checked" not in seen(lab)

    lab.output(1).get_by_text("To finish").click()
    expect(picture).to_be_visible()
    assert "Not right" in seen(lab)
    assert seen(lab).count("Payment is checked") == 1

    lab.save()
    lab.reopen()
    expect(lab.output(1)).to_contain_text("Where does an unpaid order go?")
    assert "Payment is checked" not in seen(lab)
    lab.output(1).locator("summary").first.focus()
    lab.page.keyboard.press("Tab")
    lab.page.keyboard.press("Enter")
    expect(picture).to_be_visible()
    assert "✓ Right" in seen(lab)
