"""Write a class's results as CSV: the verdicts, the scores, and each platform's import format."""

import csv
import io
from collections.abc import Iterable, Sequence

from kit.course.gradebook.gradebook import Gradebook, Row, format_points
from kit.course.gradebook.platforms import Platform


def verdicts_table(gradebook: Gradebook) -> bytes:
    rows = ([row.student, *row.results.values()] for row in gradebook.rows)
    return _csv(["student", *gradebook.points], rows)


def scores_table(gradebook: Gradebook) -> bytes:
    def cells(row: Row) -> list[str]:
        late = "" if row.platform != "canvas" else "yes" if row.is_late else "no"
        scores = map(format_points, [row.score(gradebook.points), gradebook.max_score])
        return [row.student, row.id, late, *scores, " ".join(row.notes + row.doubts)]

    header = ["student", "id", "late", "score", "max_score", "notes"]
    return _csv(header, map(cells, gradebook.rows))


def upload_table(gradebook: Gradebook, platform: Platform, assignment: str) -> bytes:
    """The file that the platform imports. It has only the marks that are certain."""
    scores = [
        (account.name, account.id, format_points(row.score(gradebook.points)))
        for row in gradebook.rows
        if row.platform == platform and not row.doubts
        for account in row.accounts
    ]
    if platform == "blackboard":
        assert gradebook.worksheet
        header = ["Username", gradebook.worksheet.grade_column]
        return _csv(header, [[id, score] for _, id, score in scores], quote_all=True)
    if platform == "moodle":
        rows = [[f"Participant {id}", student, score, "-"] for student, id, score in scores]
        return _csv(["Identifier", "Full name", "Grade", "Last modified (grade)"], rows)
    rows = [[student, id, "", "", "", score] for student, id, score in scores]
    possible = ["Points Possible", "", "", "", "", format_points(gradebook.max_score)]
    header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", assignment]
    return _csv(header, [possible, *rows])


def _csv(header: Sequence[str], rows: Iterable[Sequence[str]], *, quote_all: bool = False) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL)
    writer.writerows(map(_escape_formula, row) for row in [header, *rows])
    # Without the byte order mark, Excel guesses a code page.
    return text.getvalue().encode("utf-8-sig", errors="backslashreplace")


def _escape_formula(text: str) -> str:
    """Put an apostrophe before text such as `=1+1`, so that a spreadsheet does not run it."""
    is_formula = text != "-" and text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if is_formula else text
