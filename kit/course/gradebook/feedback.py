"""Build a page of feedback for each student, and one for the class.

Each page is one file with no script. It shows no solution and no private check, and the page for
the class shows no name, so all of them can be handed out.
"""

from base64 import b64encode
from collections.abc import Iterator
from contextlib import suppress
from importlib.resources import files
from xml.etree.ElementTree import Element

from kit.course.gradebook.gradebook import Gradebook, Row, format_points
from kit.course.gradebook.marking import Mark, MarkedWork
from kit.course.gradebook.summary import CAUSES_SHOWN
from kit.grading.causes import Cause
from kit.grading.verdict import HEADINGS, Verdict
from kit.record.run import Run
from kit.text.translation import language_tag, tr, tr_plural
from kit.text.values import truncate
from kit.view.cards.card import fold, phrase
from kit.view.cards.report import describe_verdict
from kit.view.picture.draw import Picture
from kit.view.picture.markup import tag, to_markup
from kit.view.picture.web_files import read_web_files

_MOST_CODE = 20_000
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def is_feedback_page(content: bytes) -> bool:
    return b"ww-feedback-" in content


def student_page(row: Row, work: MarkedWork, points: dict[str, float]) -> bytes:
    score = _out_of(row.score(points), sum(points.values()))
    parts = [tag("p", "ww-feedback-score", score)]
    if not row.is_complete or work.doubts:
        parts.append(tag("p", "", tr("This score is not final, because some work was not graded.")))
    if work.notes:
        parts.append(tag("ul", "ww-card-warning", *(tag("li", "", phrase(n)) for n in work.notes)))
    parts += [_card(mark, points[name]) for name, mark in work.marks.items()]
    return _page(tr("Feedback for {student}", student=row.student), parts)


def class_page(gradebook: Gradebook) -> bytes:
    scores = [row.score(gradebook.points) for row in gradebook.rows]
    average = _out_of(round(sum(scores) / len(scores), 1), gradebook.max_score)
    lead = tr("Students: {count}. The average is {score}.", count=len(scores), score=average)
    legend = (tag("span", f"ww-feedback-{kind}", tr(heading)) for kind, heading in HEADINGS.items())
    parts = [
        tag("p", "", lead),
        tag("h2", "", tr("Verdicts for each exercise")),
        tag("p", "ww-feedback-legend", *legend),
        tag("table", "ww-feedback-chart", *(_bar(gradebook, name) for name in gradebook.points)),
        *_common_causes(gradebook),
    ]
    return _page(tr("How the class did"), parts)


def _card(mark: Mark, points: float) -> Element:
    verdict = _for_the_student(mark)
    earned = points if verdict.verdict == "passed" else 0
    parts = describe_verdict(verdict, f"{verdict.exercise} · {_out_of(earned, points)}")
    if verdict.evidence.run:
        parts += _picture(verdict.evidence.run)
    if mark.attempt:
        code = tag("pre", "", truncate(mark.attempt.code or "", _MOST_CODE) or " ")
        parts.append(fold(tr("Your answer in {file}", file=mark.attempt.file), code))
    return tag("div", "ww-card", tag("div", f"ww-report ww-report-{verdict.verdict}", *parts))


def _for_the_student(mark: Mark) -> Verdict:
    """Leave out what comes from private checks, and what an answer may have copied from them."""
    verdict = mark.verdict
    if verdict.verdict == "could_not_grade" and mark.attempt:
        return Verdict(verdict.exercise, verdict.verdict, Cause("left_to_instructor"))
    if verdict.verdict == "failed" and (verdict.is_private or mark.suspicions):
        return Verdict(verdict.exercise, verdict.verdict, Cause("private_check"))
    return verdict


def _picture(run: Run) -> Iterator[Element]:
    with suppress(ValueError):  # The graph is too large to draw.
        svg = Picture(run).upright_svg
        source = "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()
        words = tr("Your graph, with the path that it took on this input")
        yield tag("figure", "", tag("img", "", src=source, alt=words))


def _bar(gradebook: Gradebook, exercise: str) -> Element:
    tally = gradebook.tally(exercise)
    pieces = [
        tag("span", f"ww-feedback-{kind}", str(count), style=f"flex: {count}", title=tr(heading))
        for kind, heading in HEADINGS.items()
        if (count := tally[kind])
    ]
    passed = tr("{passed} of {students} passed", passed=tally["passed"], students=tally.total())
    cells = [tag("td", "", tag("div", "ww-feedback-bar", *pieces)), tag("td", "", passed)]
    return tag("tr", "", tag("th", "", exercise), *cells)


def _common_causes(gradebook: Gradebook) -> Iterator[Element]:
    if hardest := gradebook.hardest_exercises():
        yield tag("h2", "", tr("The commonest causes of failure"))
    for name in hardest:
        causes = gradebook.common_causes(name, with_private=False)[:CAUSES_SHOWN]
        rows = [
            tag("tr", "", tag("th", "", f"{students} ×"), tag("td", "", phrase(sentence)))
            for students, sentence in causes
        ]
        yield tag("h3", "", name)
        yield tag("table", "ww-feedback-causes", *rows)


def _out_of(earned: float, most: float) -> str:
    # A plural rule needs a whole number, and a fraction takes the form for many.
    count = int(most) if most == int(most) else 2
    values = {"earned": format_points(earned), "most": format_points(most)}
    return tr_plural("{earned} of {most} point", "{earned} of {most} points", count, **values)


def _page(title: str, parts: list[Element]) -> bytes:
    own_style = (files(__package__) / "web/feedback.css").read_text(encoding="utf-8")
    style = (
        read_web_files("cards/card.css", "cards/report.css", "picture/languages.css") + own_style
    )
    head = [
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        tag("title", "", title),
    ]
    body = tag("body", "", tag("main", "ww-card", tag("h1", "", title), tag("section", "", *parts)))
    markup = f"{''.join(map(to_markup, head))}<style>{style}</style>{to_markup(body)}"
    return f'<!doctype html>\n<html lang="{language_tag()}">{markup}</html>\n'.encode()
