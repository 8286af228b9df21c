"""A student's feedback page, which gives the reason for every point that was lost."""

from dataclasses import fields
from functools import cache
from pathlib import Path

from markupsafe import Markup

from coursekit.checks import report
from coursekit.checks.verdict import Verdict
from grader import files
from grader.classroom.folders import Classroom
from grader.marking import prose
from grader.marking.answers import answer_html
from grader.publish.lesson_text import LessonText
from grader.publish.rows import Item, Row, possible
from grader.publish.templating import template, with_code

_ROW_FIELDS = [field.name for field in fields(Row)]


def write_feedback(classroom: Classroom, row: Row, lesson: LessonText) -> None:
    """A page ends with a digest of all that it was made from, so that it is made only once."""
    path = classroom.work("feedback", row.student.id, row.lesson, ".html")
    if not row.is_graded:
        path.unlink(missing_ok=True)
        return
    ticks = {item.part.name: lesson.ticks(row, item) for item in row.written}
    # The row's basis stands for its answers and verdicts, which are slow to spell out.
    content = {name: getattr(row, name) for name in _ROW_FIELDS}
    content["items"] = [tuple(vars(item.mark).values()) for item in row.items]
    stamp = f"<!-- {files.digest(ascii((content, ticks, lesson.digest, _page_code())))} -->"
    if _ends_with(path, stamp.encode()):
        return

    def written(item: Item) -> Markup:
        return answer_html(item.answer, row.original, lesson.notebook, item.part)

    page = template("feedback.html").render(
        row=row,
        lesson=lesson,
        ticks=ticks,
        settled=[item for item in row.items if _needs_no_word(item)],
        most=possible(row.items),
        written=written,
        faults=_faults,
    )
    files.write(path, page + stamp)


def _needs_no_word(item: Item) -> bool:
    is_touched = item.mark.manual is not None or item.mark.extra or item.comment
    return item.verdict is not None and item.verdict.status == "passed" and not is_touched


def _faults(verdict: Verdict) -> Markup:
    # as_html escapes every piece of text that it is given.
    shown = [Markup(report.as_html(verdict))]
    for fault in verdict.also:
        opening = f"With {fault['edge']}, too: " if fault["edge"] else "Also, "
        problem, advice = with_code(opening + fault["problem"]), with_code(fault["advice"])
        body = Markup("{} <b>{}</b>").format(problem, advice)
        shown.append(Markup(report.box(str(body), report.look(verdict).colour)))
    return Markup().join(shown)


def _ends_with(path: Path, ending: bytes) -> bool:
    try:
        with path.open("rb") as file:
            file.seek(-len(ending), 2)
            return file.read() == ending
    except OSError:
        return False


@cache
def _page_code() -> str:
    here = Path(__file__).parent
    paths = [
        *here.glob("*.py"),
        *here.glob("templates/*"),
        *Path(prose.__file__).parent.glob("*.py"),
    ]
    return files.digest(b"".join(p.read_bytes() for p in sorted([*paths, Path(report.__file__)])))
