"""A real kernel's Run All against `grader grade`: no grade is below what the notebook showed."""

import re
from pathlib import Path

import pytest
from nbclient import NotebookClient

from tests.messes import messy

LESSONS = [
    "04_kmeans",
    "01_svm_margins",
    "06_hierarchies_and_density",
    "00_start_here",
    "03_learning_without_labels",
    "10_pca",
]
BATCH = 10
NO_PIXELS = Path(__file__).with_name("no_pixels.py")


def run_all(notebook, folder):
    """The most that each exercise showed: its share of the points, at its check or in the table."""
    folder.mkdir()
    options = ["--log-level=ERROR", f"--IPKernelApp.exec_files={NO_PIXELS}"]
    resources = {"metadata": {"path": folder}}
    NotebookClient(
        notebook, allow_errors=True, extra_arguments=options, resources=resources
    ).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    text = "\n".join(output.get("data", {}).get("text/plain", "") for output in outputs)
    rows = re.findall(r"^\S (\w+) .* ([\d.]+) / ([\d.]+)$", text, re.M)
    shown = {name: float(points) / float(most) for name, points, most in rows}
    return shown | dict.fromkeys(re.findall(r"^✓ `(\w+)`", text, re.M), 1.0)


def compare(course, lesson, numbers):
    shown, wrong = {}, {}
    for number in numbers:
        student = f"student_{number}"
        notebook, wrong[student] = messy(lesson, number, helped=0.6)
        shown[student] = run_all(notebook, course.inbox.parent / student)
        course.hand_in(student, notebook)
    grades = course.grade()
    for student, shares in shown.items():
        assert grades[student]["status"] == "graded", grades[student]
        rows = course.exercises(student)
        earned = {name: float(r["score"]) / float(r["max_score"]) for name, r in rows.items()}
        assert earned.keys() == shares.keys() and any(shares.values())
        lower = {name: rows[name] for name in rows if earned[name] < shares[name] - 0.01}
        assert lower == {}, (student, shares)
        if wrong[student]:
            assert earned[wrong[student]] < 1, student


def test_one_messy_notebook(course):
    compare(course, LESSONS[0], [1000])


@pytest.mark.slow
@pytest.mark.parametrize("batch", range(20))
def test_two_hundred_messy_notebooks(course, batch):
    compare(course, LESSONS[batch % len(LESSONS)], range(batch * BATCH, (batch + 1) * BATCH))
