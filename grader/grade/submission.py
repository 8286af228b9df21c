"""A submission: all that one student, or one group, has handed in for one lesson."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property

from nbformat import NotebookNode
from nbgrader.plugins import LateSubmissionPlugin

from grader.classroom.assignment import Assignment
from grader.classroom.deadlines import Deadline, PenaltyPerDay
from grader.classroom.folders import Classroom
from grader.classroom.gradebook import Record
from grader.classroom.people import Person
from grader.classroom.settings import Settings
from grader.collect.attempts import Attempt
from grader.collect.notebook import Ungradable, read_submission
from grader.grade.results import Result, same_answer, write_results
from grader.lesson import Part


@dataclass(eq=False)
class Submission:
    classroom: Classroom
    settings: Settings
    assignment: Assignment
    deadline: Deadline
    late_plugin: LateSubmissionPlugin
    student: str
    """The id under which its files and marks are kept."""
    members: list[Person]
    """That student first."""
    attempts: list[Attempt]
    """The newest last."""
    record: Record
    is_noted: bool
    """Whether the gradebook itself says which notebook its marks belong to."""
    results: dict[str, Result]
    examined: bool = False
    """In this run."""
    counted: Attempt | None = None
    at_least: float = 0.0
    """The least that its total can be, whatever marks are still to come."""
    failure: Ungradable | None = None
    notebooks: dict[str, NotebookNode] = field(default_factory=dict)
    _times: dict[Attempt, datetime | None] = field(default_factory=dict)

    @cached_property
    def contenders(self) -> list[Attempt]:
        """The newest notebook and, if that is late, the newest one that is on time."""
        usable = [attempt for attempt in self.attempts if not attempt.status]
        if not usable or not self.is_late(usable[-1]):
            return usable[-1:]
        return usable[-1:] + [attempt for attempt in usable if not self.is_late(attempt)][-1:]

    @cached_property
    def extension(self) -> timedelta | None:
        due, until = self.deadline.due, self.deadline.extensions.get(self.student)
        return max(until - due, timedelta()) if due and until else self.record.extension

    def submitted_at(self, attempt: Attempt) -> datetime | None:
        if attempt not in self._times:
            self._times[attempt] = self.settings.in_utc(time) if (time := attempt.time) else None
        return self._times[attempt]

    def seconds_late(self, attempt: Attempt) -> float:
        """Zero unless both the due date and the time are known."""
        if not (self.deadline.due and (time := self.submitted_at(attempt))):
            return 0
        return max(0, (time - self.deadline.due - (self.extension or timedelta())).total_seconds())

    def is_late(self, attempt: Attempt) -> bool:
        return attempt.late or bool(self.seconds_late(attempt))

    def penalty(self, attempt: Attempt, score: float) -> float | None:
        seconds = self.seconds_late(attempt)
        # Canvas says that work is late, and not by how much. That is too little to count days,
        # or to tell whether an extension covers it.
        if attempt.late and not self.extension and not isinstance(self.late_plugin, PenaltyPerDay):
            seconds = 1
        if not seconds:
            return None
        penalty = self.late_plugin.late_submission_penalty(self.student, score, seconds)
        return None if penalty is None else round(min(max(penalty, 0), max(score, 0)), 2)

    def is_same(self, part: Part, old: str, new: str) -> bool:
        """Whether the notebooks with these two digests give the same answer to this part."""
        if old == new:
            return True
        results = self.results
        return old in results and new in results and same_answer(part, results[old], results[new])

    def save_results(self) -> None:
        write_results(self.classroom.result(self.student, self.assignment.name), self.results)

    def notebook(self, attempt: Attempt) -> NotebookNode:
        if attempt.digest not in self.notebooks:
            path = self.classroom.root / attempt.kept_as
            if not path.exists():
                raise Ungradable(
                    "error", f"{attempt.kept_as} was deleted; grade its download again"
                )
            self.notebooks[attempt.digest] = read_submission(path.read_bytes())
        return self.notebooks[attempt.digest]
