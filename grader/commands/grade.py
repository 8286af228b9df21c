"""`grader grade`: the steps from an inbox to the tables. `mark` and `export` run them too."""

from dataclasses import dataclass

from grader import files
from grader.classroom.assignment import copy_lessons
from grader.classroom.folders import Classroom
from grader.classroom.gradebook import open_gradebook
from grader.classroom.people import People
from grader.classroom.settings import EXAMPLE, read_settings
from grader.collect.attempts import load_collection, save_collection
from grader.collect.receive import Receipt, receive_inbox
from grader.collect.submitted import place_all, receive_submitted
from grader.commands.request import Request
from grader.commands.summary import print_changes
from grader.grade.batch import Batch
from grader.grade.sandboxes import Sandboxes
from grader.grade.term import Term, open_term
from grader.publish import publish
from grader.publish.changes import Ledger
from grader.publish.rows import Row, gather, students

_MANY_FILES = 50


@dataclass
class Updated:
    """The classroom after a run."""

    term: Term
    rows: list[Row]
    receipt: Receipt


def update(classroom: Classroom, sandboxes: Sandboxes, request: Request) -> Updated:
    """Bring the scores and every published file up to date, and print what changed."""
    settings = read_settings(classroom)
    People(settings, load_collection(classroom).accounts()).check_settings()
    classroom.create()
    with classroom.lock(), open_gradebook(classroom) as gradebook:
        if not classroom.settings.exists():
            files.write(classroom.settings, EXAMPLE)
        copy_lessons(classroom)

        collection, receipt = load_collection(classroom), Receipt()
        known = len(collection.attempts)
        receipt.lessons = receive_submitted(classroom, settings, collection)
        if request.inbox:
            receipt = receive_inbox(classroom, settings, collection, request.inbox, request.lesson)
        if len(collection.attempts) > max(known, _MANY_FILES):
            sandboxes.heavy()  # It takes seconds to start, which the next steps can cover.
        due, regrade = request.due_dates(settings, receipt), request.to_regrade(receipt)
        accepted = request.accept_notebooks(settings, collection)
        save_collection(classroom, collection)

        term = open_term(classroom, gradebook, settings, collection, due)
        request.accept_scores(term, accepted)
        batch = Batch(gradebook, sandboxes, regrade, request.only_new)
        batch.grade(term.submissions, request.workers)
        place_all(classroom, collection, term.submissions)

        rows = gather(term)
        ledger = Ledger(classroom, term.people, rows, regrade)
        print_changes(term.moved_dates, ledger.changes)
        ledger.save()
        publish(classroom, rows, settings.title, students(term, rows))
    return Updated(term, rows, receipt)
