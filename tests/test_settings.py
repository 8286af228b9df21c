"""course.toml, and the dates, people and groups that it sets."""

from datetime import datetime

import pytest
from classes import PARTLY_RIGHT, as_bytes, blank, solved
from instructor import configure, give_mark, grade_download, nbgrader_book, set_points, term_totals
from lms_samples import as_csv, download_files, gradebook, gradebook_rows
from project import LESSON
from test_lms_export import SAVED_AS

from grader.classroom.folders import Classroom
from grader.classroom.people import People
from grader.classroom.settings import EXAMPLE, read_settings

FIRST = "00_start_here"
SECTION = f"[lessons.{LESSON}]\n"
DUE = f"{SECTION}due = 2027-03-01 17:00:00\n"


def code_only(lesson=LESSON, **answers):
    return solved(lesson, {"written_1": None, **answers})


def timed(notebook, *time):
    return download_files("blackboard", {1: as_bytes(notebook)}, when=datetime(2027, *time))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("title = “Spring”", "line 1"),
        ('title = "a"\n\ndue = 2027-13-01', "line 3"),
        ("late_perday = 0.1", "Did you mean late_per_day"),
        ("late_per_day = 10", "`late_per_day` must be a number from 0 to 1"),
        ("late_per_day = true", "`late_per_day`"),
        ('timezone = "America/NewYork"', "Did you mean America/New_York"),
        ('roster = "absent.csv"', "absent.csv, which cannot be read"),
        ("[lessons.04_kmean]", "Did you mean 04_kmeans"),
        ("lessons = 3", "`lessons` must be a table"),
        (f'{SECTION}due = "03/01/2027"', "04_kmeans.due` must be a date"),
        (f"{SECTION}due = 17:00:00", "04_kmeans.due` must be a date"),
        (f"{SECTION}late_per_day = 0.1", "04_kmeans.late_per_day` is wrong"),
        (f'{SECTION}drop = ["compress"]', "Did you mean compress_image"),
        (f'{SECTION}groups = ["a", "b"]', "groups` has 'a' where a list"),
        (f'{SECTION}groups = [["a", "b"], ["c", "a"]]', "names a twice"),
        (DUE + "extensions = { a.lee = 2027-03-04 }", "needs quotes"),
        (DUE + "extensions = { a = 2027-02-04 }", "extensions.a` is earlier"),
        ('roster = "list.csv"\n' + DUE + "extensions = { b = 2027-03-04 }", "b, who is not on"),
    ],
)
def test_bad_settings_are_named_and_change_nothing(course, capsys, text, said):
    configure(course, text, list=b"Username,Name\na,Ann Lee\n")
    course.hand_in("a", blank(LESSON))
    assert course.run("grade", course.inbox) == 2
    assert said in capsys.readouterr().err
    assert sorted(path.name for path in course.root.iterdir()) == ["course.toml", "list.csv"]


def test_the_commented_copy_is_valid_once_uncommented(course):
    assert course.run("grade") == 0
    assert (course.root / "course.toml").read_text() == EXAMPLE
    text = "\n".join(line.removeprefix("# ") for line in EXAMPLE.splitlines()[1:])
    configure(course, text, gradebook=b"username\nalee\nbcho\n")
    assert course.run("grade") == 0
    assert term_totals(course) == {"alee": "0", "bcho": "0"}


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("lms", ["canvas", "moodle", "brightspace", "blackboard"])
def test_the_roster_reads_the_same_however_it_was_saved(course, lms, saved_as):
    configure(course, 'roster = "list.csv"', list=SAVED_AS[saved_as](gradebook_rows(lms, [1, 2])))
    people = People(read_settings(Classroom(course.root)), [])
    assert [(person.id.lower(), person.name.lower()) for person in people.everyone] == [
        (f"etu_00{n}", f"étudiant número 00{n}") for n in (1, 2)
    ]


@pytest.mark.parametrize("lms", ["canvas", "moodle", "brightspace", "blackboard"])
def test_odd_spaces_and_a_row_of_totals_change_no_roster(course, lms):
    rows = gradebook_rows(lms, [1, 2])
    text = as_csv([*rows, ["Total", *[""] * (len(rows[0]) - 1)]]).replace("o 00", "o\xa0 00")
    configure(course, 'roster = "list.csv"', list=text.encode())
    assert course.run("grade") == 0
    names = {line["student"]: line["name"] for line in course.table("term.csv")}
    assert names == {f"etu_00{n}": f"Étudiant Número 00{n}" for n in (1, 2)}


@pytest.mark.parametrize("roster", [b"username\nsum\n", b"username,name\nsum,Ka Sum\n"])
def test_a_student_called_sum_stays_on_the_roster(course, roster):
    configure(course, 'roster = "list.csv"', list=roster)
    assert course.run("grade") == 0
    assert term_totals(course) == {"sum": "0"}


def test_every_date_is_in_utc_in_the_gradebook_and_each_move_is_told(course, capsys):
    configure(course, 'timezone = "Asia/Tokyo"')
    grade_download(course, timed(code_only(), 3, 1, 17, 30), "--due", "2027-03-01 17:00")
    assert course.grades()["etu_001"]["late"] == "yes"
    with nbgrader_book(course) as book:
        assert book.find_submission(LESSON, "etu_001").timestamp == datetime(2027, 3, 1, 8, 30)
        book.update_or_create_assignment(LESSON, duedate="2027-03-01 08:45:00 UTC")
    capsys.readouterr()
    assert course.grade()["etu_001"]["late"] == "no"
    assert "due 2027-03-01 17:45 JST (was 2027-03-01 17:00 JST)" in capsys.readouterr().out
    top = 'timezone = "Asia/Tokyo"\nlate_per_day = 0.25\n'
    configure(course, top + DUE + "extensions = { etu_001 = 2027-03-02, nobody = 2027-03-02 }")
    assert course.grade()["etu_001"]["total"] == "30"
    assert "names nobody" in capsys.readouterr().out
    configure(course, top + DUE)
    assert course.grade()["etu_001"]["total"] == "22.5"
    assert "30/33 -> 22.5/33, as the lateness" in capsys.readouterr().out
    assert course.run("grade", course.inbox, "--due", "2027-03-09") == 2
    assert [change["after"] for change in course.table("changes.csv")] == ["22.5/33"]


def test_on_time_marks_come_back_if_the_late_notebook_earns_less(course):
    configure(course, "late_per_day = 0.05\n" + DUE)
    on_time = timed(solved(LESSON, PARTLY_RIGHT), 3, 1, 9)
    grade_download(course, on_time)
    give_mark(course, "etu_001", 3)
    late = timed(solved(LESSON, {"written_1": "Second thoughts."}), 3, 2, 9)
    assert grade_download(course, on_time | late)["etu_001"]["unmarked"] == "1"
    give_mark(course, "etu_001", 1)
    row = course.grade()["etu_001"]
    assert (row["total"], row["late"], row["manual_score"]) == ("30.5", "no", "3")
    configure(course, "late_per_day = 0.05\n" + DUE + "extensions = { etu_001 = 2027-03-03 }")
    assert course.grade()["etu_001"]["total"] == "31"


def test_no_days_late_are_invented_for_canvas(course, capsys):
    configure(course, "late_per_day = 0.1\n" + DUE + "extensions = { 7 = 2027-03-01 17:01:00 }")
    names = ["leeann_LATE_7_70_a.ipynb", "chobo_LATE_8_80_a.ipynb"]
    rows = grade_download(course, dict.fromkeys(names, code_only()))
    assert [(row["late"], row["total"]) for row in rows.values()] == [("yes", "30")] * 2
    assert "extension cannot be checked" in rows["leeann_7"]["attention"]
    assert "LMS's own late policy must apply" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("before", "after", "settings"),
    [
        ("leeann_7_70_a.ipynb", "parkann_7_90_a.ipynb", ""),
        (
            "7-1 - Ann Lee - Jan 2, 2027 935 PM/a.ipynb",
            "7-2 - Ann Park - Jan 9, 2027 935 PM/a.ipynb",
            "",
        ),
        ("Ann Lee_7_assignsubmission_file/a.ipynb", "Ann Lee_31_assignsubmission_file/a.ipynb", ""),
        (
            "Ann Lee_7_assignsubmission_file/a.ipynb",
            "Ann Park_31_assignsubmission_file/a.ipynb",
            'renamed = { "Ann Lee" = "Ann Park" }',
        ),
    ],
)
def test_a_student_is_one_person_all_term(course, before, after, settings):
    configure(course, settings)
    grade_download(course, {before: code_only(FIRST)})
    assert len(grade_download(course, {after: code_only()})) == 1
    assert list(term_totals(course).values()) == ["41"]


def test_moodle_namesakes_stay_apart(course):
    names = [f"Ann Lee_{number}_assignsubmission_file/a.ipynb" for number in (7, 8)]
    grade_download(course, dict(zip(names, [code_only(FIRST), blank(FIRST)])))
    assert term_totals(course) == {"Ann_Lee_7": "11", "Ann_Lee_8": "0"}


@pytest.mark.parametrize("pattern", ["{0}.ipynb", "{0}_{1}_{1}{2}_work.ipynb"])
def test_last_weeks_notebook_is_held_until_accepted(course, pattern):
    def week(number, **notebooks):
        named = {pattern.format(who, ord(who), number): nb for who, nb in notebooks.items()}
        grade_download(course, named, "--due", f"2027-03-0{number}")
        return [
            (r["lesson"], r["status"], r["total"])
            for r in course.table("grades.csv")
            if r["name"] == "a"
        ]

    week(1, a=code_only(FIRST), b=blank(FIRST))
    assert week(8, a=blank(FIRST), b=blank(LESSON)) == [
        (FIRST, "graded", "11"),
        (LESSON, "held", ""),
    ]
    with nbgrader_book(course) as book:
        assert book.find_assignment(FIRST).duedate < datetime(2027, 3, 3)
    assert course.run("grade", "--accept", "a") == 0
    assert week(8, a=blank(FIRST), b=blank(LESSON)) == [(FIRST, "graded", "0")]


def test_marks_follow_the_points_even_through_a_drop(course):
    course.hand_in("a", solved(LESSON, PARTLY_RIGHT))
    course.grade()
    give_mark(course, "a", 3)
    set_points(course, "check_wcss", 6)
    course.grade()
    give_mark(course, "a", 4, "check_wcss")
    configure(course, SECTION + 'drop = ["wcss"]')
    assert course.grade()["a"]["total"] == "30.5"
    configure(course, "")
    set_points(course, "check_wcss", 3)
    set_points(course, "written_1", 6)
    row = course.grade()["a"]
    assert (row["overrules"], row["manual_score"], row["total"]) == ("2", "6", "35.5")


def test_identical_written_answers_are_listed_except_within_a_group(course):
    text = (
        "The cost never rises in either step, and there are only so many ways to split the points."
    )
    configure(course, SECTION + 'groups = [["a", "b"]]')
    course.hand_in("a", solved(LESSON, {"written_1": text}))
    course.hand_in("b", solved(LESSON, {"written_1": text}))
    course.hand_in("d", solved(LESSON))
    assert [row["identical"] for row in course.grade().values()] == ["", "", ""]
    course.hand_in("c", solved(LESSON, PARTLY_RIGHT | {"written_1": text.replace(" ", "  ")}))
    assert course.grade()["c"]["identical"] == "written_1 identical to that of a"


def exported_cells(course, rows, column):
    sheet = course.root.with_name("sheet.csv")
    sheet.write_text(as_csv(rows), "utf-8")
    assert course.run("export", sheet) == 0
    return [line[column] for line in course.table(f"export/{LESSON}_grades.csv")]


def test_a_moodle_groups_grade_goes_to_its_members_and_not_to_a_stranger(course):
    rows = gradebook_rows("moodle", [1, 2, 3], points=33)
    grade_download(course, {"Team Rocket_41003_assignsubmission_file/a.ipynb": code_only()})
    assert exported_cells(course, rows, "Grade") == ["", "", ""]
    rows = [[*row, group] for row, group in zip(rows, ["Group", "Team Rocket", "Team Rocket", "B"])]
    assert exported_cells(course, rows, "Grade") == ["30", "30", ""]
    configure(course, 'roster = "list.csv"', list=as_csv(rows).encode())
    assert exported_cells(course, rows, "Grade") == ["30", "30", ""]
    assert term_totals(course) == {"etu_001": "30", "etu_002": "30", "etu_003": "0"}


def test_a_canvas_groups_grade_goes_to_all_its_members(course, capsys):
    rows, column = gradebook_rows("canvas", [1, 2, 3], points=33), f"{LESSON} (902)"
    grade_download(course, {"teamrocket_41001_5_a.ipynb": code_only()})
    assert exported_cells(course, rows, column)[2:] == ["30", "", ""]
    assert "If that is a group" in capsys.readouterr().out
    groups = SECTION + 'groups = [["etu_001", "etu_003"]]'
    configure(course, 'roster = "list.csv"\n' + groups, list=gradebook("canvas", [1, 2, 3]))
    assert exported_cells(course, rows, column)[2:] == ["30", "", "30"]
    grade_download(course, download_files("canvas", {3: as_bytes(code_only(FIRST))}))
    assert "no grade" not in capsys.readouterr().out
    assert sorted(term_totals(course).values()) == ["0", "30", "41"]
