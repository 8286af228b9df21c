"""Running again: what is graded, what survives, and what is refused."""

import os
import shutil
import signal
import subprocess
import sys
import time

import nbformat
import pytest
from alembic.script import ScriptDirectory
from classes import blank, solved, write_class
from nbgrader.api import Gradebook
from nbgrader.dbutil import ALEMBIC_DIR
from project import LESSON, cell, copy_code, position, python
from sqlalchemy import text

from grader.classroom.folders import Classroom

WRONG = {"wcss": "def wcss(X, labels, centroids):\n    return 0"}


def gradebook(course):
    return Gradebook(Classroom(course.root).db_url)


def mark(course, student, score, comment):
    with gradebook(course) as book:
        grade = book.find_grade("written_1", LESSON, LESSON, student)
        grade.manual_score, grade.needs_manual_grade = score, False
        book.find_comment("written_1", LESSON, LESSON, student).manual_comment = comment
        book.db.commit()


def edit_lesson(course, change):
    path = Classroom(course.root).lesson("source", LESSON)
    lesson = nbformat.read(path, 4)
    change(lesson)
    nbformat.write(lesson, path)


def snapshot(folder):
    return {p: (p.read_bytes(), p.stat().st_mtime_ns) for p in folder.rglob("*") if p.is_file()}


def test_only_what_changed_is_graded_and_the_inbox_is_left_alone(course, capsys):
    course.hand_in("a", solved(LESSON))
    course.hand_in("b", solved(LESSON, WRONG))
    before = snapshot(course.inbox)
    first = course.grade()
    assert course.grade() == first
    assert "Graded 0; 2 unchanged" in capsys.readouterr().out
    assert snapshot(course.inbox) == before
    course.hand_in("b", solved(LESSON))
    os.utime(course.inbox / "b.ipynb", (0, 0))
    assert course.grade()["b"]["auto_score"] == "30"
    assert "Graded 1; 1 unchanged" in capsys.readouterr().out
    assert len(list((course.root / "received" / "b").iterdir())) == 2
    course.hand_in("b", solved(LESSON, WRONG))
    assert course.grade()["b"]["auto_score"] == "28"


def test_a_broken_resubmission_leaves_the_older_score_and_says_so(course):
    course.hand_in("a", solved(LESSON))
    course.grade()
    course.hand_in("a", b'{"cells": [')
    row = course.grade()["a"]
    assert row["auto_score"] == "30"
    assert "an older file was graded" in row["attention"]


def problems(course):
    rows = course.table("grades.csv")
    return [(row["student"], row["lesson"]) for row in rows if row["status"] != "graded"]


def test_a_broken_file_under_last_weeks_name_is_listed_with_this_weeks_lesson(course):
    for student in "ab":
        course.hand_in(student, blank("00_start_here"))
    course.grade()
    course.hand_in("a", b"")
    course.hand_in("b", blank(LESSON))
    course.grade()
    assert problems(course) == [("a", LESSON)]


def test_a_broken_file_is_not_settled_by_another_lessons_notebook(course):
    course.hand_in("a/first.ipynb", blank("00_start_here"))
    course.hand_in("a/second.ipynb", b"")
    course.hand_in("b/work.ipynb", blank(LESSON))
    course.hand_in("c/work.ipynb", b"")
    course.grade()
    course.hand_in("c/next.ipynb", blank(LESSON))
    course.grade()
    assert problems(course) == [("c", ""), ("a", LESSON)]


def test_marks_survive_unless_that_answer_changed(course):
    for student in "ab":
        course.hand_in(student, solved(LESSON, WRONG))
    course.grade()
    for student in "ab":
        mark(course, student, 2, "Name a second reason.")
    course.hand_in("a", solved(LESSON))
    course.hand_in("b", solved(LESSON, {"written_1": "Second thoughts."}))
    grades = course.grade()
    assert (grades["a"]["total"], grades["a"]["unmarked"]) == ("32", "0")
    assert "Name a second reason." in course.feedback("a")
    assert (grades["b"]["total"], grades["b"]["unmarked"]) == ("", "1")
    assert "mark was withdrawn: 2" in grades["b"]["repairs"]
    with gradebook(course) as book:
        assert [book.find_submission(LESSON, s).needs_manual_grade for s in "ab"] == [False, True]
        assert book.find_submission(LESSON, "a").score == 32


def test_zero_points_drop_an_exercise(course):
    course.hand_in("a", solved(LESSON, WRONG))
    course.grade()
    mark(course, "a", 3, "")
    edit_lesson(course, lambda nb: cell(nb, "check_wcss").metadata.nbgrader.update(points=0))
    row = course.grade()["a"]
    assert (row["auto_score"], row["auto_max"], row["total"]) == ("28", "28", "31")
    with gradebook(course) as book:
        assert book.find_assignment(LESSON).max_score == 31


def test_correcting_the_question_keeps_the_marks(course):
    def correct(lesson):
        lesson.cells[position(lesson, "written_1") - 1].source += " Be brief."
        cell(lesson, "check_wcss").metadata.nbgrader.points = 3

    course.hand_in("a", solved(LESSON))
    course.grade()
    mark(course, "a", 2, "")
    edit_lesson(course, correct)
    assert course.grade()["a"]["total"] == "33"


def test_removing_an_exercise_is_refused(course, capsys):
    course.hand_in("a", solved(LESSON))
    before = course.grade()
    edit_lesson(course, lambda nb: nb.cells.pop(position(nb, "check_wcss")))
    assert course.run("grade", course.inbox) == 2
    assert "check_wcss was removed" in capsys.readouterr().err
    assert course.grades() == before


def test_a_changed_check_lowers_a_score_only_on_request(course, tmp_path):
    project = copy_code(tmp_path / "project", [LESSON])
    course.hand_in("a", solved(LESSON))
    command = ["-m", "grader", "grade", course.inbox, "--classroom", course.root]
    python(*command, cwd=project)
    check = project / "solutions/checks/kmeans/distances_per_round.py"
    check.write_text(check.read_text().replace("[300]", "[301]"))
    assert "--regrade" in python(*command, cwd=project).stdout
    assert course.lost("a") == {}
    said = python(*command, "--regrade", cwd=project).stdout
    assert "a (04_kmeans): 30/33 so far -> 29/33 so far, as you asked for a regrade" in said
    assert course.lost("a") == {"distances_per_round": 1}
    check.write_text(check.read_text().replace("[301]", "[300]"))
    assert (
        "30/33 so far, as the checks or the grader changed" in python(*command, cwd=project).stdout
    )


def test_the_same_download_in_another_place_changes_nothing(course, capsys):
    course.hand_in("a", solved(LESSON, WRONG))
    before = course.grade()
    (kept,) = (course.root / "received" / "a").iterdir()
    kept.unlink()
    course.inbox = course.inbox.rename(course.inbox.with_name("downloaded again"))
    assert course.grade() == before
    assert "Graded 0; 1 unchanged" in capsys.readouterr().out
    assert kept.read_bytes() == (course.inbox / "a.ipynb").read_bytes()


def test_a_second_run_at_the_same_time_is_told_so(course, capsys):
    course.hand_in("a", blank(LESSON))
    course.grade()
    with Classroom(course.root).lock():
        assert course.run("grade", course.inbox) == 2
    assert "Another run" in capsys.readouterr().err


@pytest.mark.slow
def test_killed_runs_end_as_one_worker_does_undisturbed(course, tmp_path):
    write_class(course.inbox, LESSON, 12)
    command = [sys.executable, "-m", "grader", "grade", course.inbox, "--classroom", course.root]
    for pattern, count in [("received/*/*", 3), ("source/*/*", 1), ("results/*/*", 3)]:
        run = subprocess.Popen([*command, "--workers", "3"], stderr=subprocess.DEVNULL)
        while len(list(course.root.glob(pattern))) < count and run.poll() is None:
            time.sleep(0.002)
        run.kill()
        assert run.wait() == -signal.SIGKILL
    after_kills = course.grade("--workers", "3"), course.table("exercises.csv")
    course.root = tmp_path / "undisturbed"
    assert (course.grade("--workers", "1"), course.table("exercises.csv")) == after_kills
    assert len({row["auto_score"] for row in after_kills[0].values()}) > 3


@pytest.mark.parametrize("lost", ["gradebook.db", "autograded", "results", "feedback", "submitted"])
def test_what_was_deleted_is_made_again(course, lost):
    course.hand_in("a", solved(LESSON, WRONG))
    before, path = course.grade(), course.root / lost
    shutil.rmtree(path) if path.is_dir() else path.unlink()
    assert course.grade() == before
    assert path.exists()


def test_the_gradebook_is_at_nbgraders_current_version_without_alembic_on_the_path(course):
    course.hand_in("a", blank(LESSON))
    python("-m", "grader", "grade", course.inbox, "--classroom", course.root, PATH=os.defpath)
    with gradebook(course) as book:
        (version,) = book.db.execute(text("SELECT version_num FROM alembic_version")).one()
    assert version == ScriptDirectory(ALEMBIC_DIR).get_current_head()


def test_bad_paths_are_refused(course, capsys):
    for inbox, cause in [
        ("missing", "does not exist"),
        ("inbox", "no submissions"),
        (".", "inside"),
    ]:
        assert course.run("grade", course.inbox.parent / inbox) == 2
        assert cause in capsys.readouterr().err


@pytest.mark.parametrize("name", ["ML%20course", "why?"])
def test_any_folder_name_will_do_for_a_classroom(course, name):
    course.root = course.root.with_name(name)
    course.hand_in("a", solved(LESSON))
    assert course.grade()["a"]["auto_score"] == "30"
    assert sorted(path.name for path in course.root.parent.iterdir()) == sorted([name, "inbox"])


def test_damaged_files_are_made_again_or_named(course, capsys):
    course.hand_in("a", solved(LESSON))
    course.grade()
    mark(course, "a", 2, "")
    before = course.grade()
    for name in (f"results/a/{LESSON}.json", "published.json"):
        (course.root / name).write_bytes(b"")
    assert course.grade() == before
    for name in ("gradebook.db", "received/index.json"):
        (course.root / name).write_bytes(b"{" * 200)
        assert course.run("grade") == 2
        assert name in capsys.readouterr().err


def test_a_full_disk_is_named_and_the_next_run_carries_on(course):
    course.hand_in("a", solved(LESSON))
    course.grade()
    course.hand_in("b", solved(LESSON, WRONG))
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (150_000, 150_000))"
    script = f"import sys; {limit}; from grader.cli import main; sys.exit(main())"
    done = python("-c", script, "grade", course.inbox, "--classroom", course.root, check=False)
    assert done.returncode == 2 and "Traceback" not in done.stderr, done.stdout + done.stderr
    assert course.grade()["b"]["auto_score"] == "28"


def test_confinement_is_part_of_what_a_score_depends_on(course, capsys):
    course.hand_in("a", solved(LESSON))
    course.grade("--unconfined")
    course.grade()
    assert capsys.readouterr().out.count("Graded 1;") == 2


def test_edits_in_submitted_are_graded(course):
    course.hand_in("a", solved(LESSON, WRONG))
    course.grade("--due", "2027-03-01")
    path = Classroom(course.root).work("submitted", "a", LESSON)
    notebook = nbformat.read(path, 4)
    notebook.cells[position(blank(LESSON), "wcss")].source = cell(solved(LESSON), "wcss").source
    nbformat.write(notebook, path)
    assert course.grade()["a"]["auto_score"] == "30"
    assert course.grade()["a"]["repairs"].startswith("2 notebooks")
