"""The last week of a term: how long `grader grade` takes when one more notebook arrives."""

import contextlib
import io
import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import timedelta
from pathlib import Path
from unittest.mock import patch

from nbformat import NotebookNode, v4

from grader import cli
from grader.grade.examine import Examination, Examiner
from grader.lesson import lesson_paths
from tests.classes import as_bytes, generate
from tests.lms_samples import SUBMITTED, download, gradebook

STUDENTS, LESSONS, RUNS = 300, 12, 5
DISTINCT = 10
"""To build the term quickly, each lesson has this many different notebooks, each examined once."""


def build(folder: Path) -> str:
    """Grade eleven weeks and the twelfth's download. Returns the last lesson."""
    lessons = [name for name in lesson_paths() if name[0].isdecimal()][:LESSONS]
    classroom = folder / "classroom"
    classroom.mkdir()
    (classroom / "roster.csv").write_bytes(gradebook("blackboard", range(STUDENTS)))
    dates = "".join(f"[lessons.{lesson}]\ndue = {SUBMITTED}\n" for lesson in lessons)
    (classroom / "course.toml").write_text(f'roster = "roster.csv"\nlate_per_day = 0.1\n{dates}')
    examine, known = Examiner.examine, dict[str, Examination]()

    def examine_once(examiner: Examiner, notebook: NotebookNode) -> Examination:
        key = json.dumps([cell.source for cell in notebook.cells])
        return known.get(key) or known.setdefault(key, examine(examiner, notebook))

    for lesson in lessons:
        notebooks = [as_bytes(_without_outputs(generate(lesson, n))) for n in range(DISTINCT)]
        work = {n: notebooks[n % DISTINCT] + b" " * n for n in range(STUDENTS)}
        (folder / "week.zip").write_bytes(download("blackboard", work))
        with (
            patch.object(Examiner, "examine", examine_once),
            contextlib.redirect_stdout(io.StringIO()),
        ):
            if cli.main(["grade", str(folder / "week.zip"), "--classroom", str(classroom)]):
                raise RuntimeError(f"grading {lesson} failed")
    return lessons[-1]


def _without_outputs(notebook: NotebookNode) -> NotebookNode:
    """With their pictures, a term's notebooks would take gigabytes. Old ones are never read again."""
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = []
    return notebook


def one_more(folder: Path, lesson: str, student: int) -> tuple[float, float]:
    """The elapsed and the processor seconds of the whole command, start-up included."""
    notebook = generate(lesson, DISTINCT + student)
    notebook.cells.append(v4.new_code_cell(f"# sent at {time.time()}"))
    late = download(
        "blackboard", {student: as_bytes(notebook)}, when=SUBMITTED + timedelta(hours=5)
    )
    (folder / "late.zip").write_bytes(late)
    command = [sys.executable, "-m", "grader", "grade", "late.zip"]
    start, used = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    if "Graded 1;" not in done.stdout:
        raise RuntimeError(done.stdout)
    return time.perf_counter() - start, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        lesson = build(Path(name))
        runs = [one_more(Path(name), lesson, student) for student in range(RUNS)]
    elapsed, processor = map(statistics.median, zip(*runs))
    print(
        f"With {STUDENTS} students and {LESSONS} lessons graded, a run with one new submission takes "
        f"{elapsed:.1f} s ({processor:.1f} s of processor time; median of {RUNS} students). "
        f"The runs took {', '.join(f'{seconds:.1f}' for seconds, _ in runs)} s."
    )


if __name__ == "__main__":
    main()
