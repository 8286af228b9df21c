"""The list of every file that was handed in, kept in received/index.json."""

import re
from dataclasses import dataclass, field
from datetime import datetime

from grader.classroom.folders import Classroom, read_json, write_json
from grader.collect.names import Student

HELD = "held"


@dataclass(eq=False)
class Attempt:
    """One file from one student."""

    student: Student
    """As the download names them."""
    inbox: str
    origin: str
    order: list[float]
    run: int
    submitted_at: str = ""
    """In the course's time zone, unless it states one."""
    late: bool = False
    digest: str = ""
    lesson: str = ""
    status: str = ""
    """Empty for a notebook that can be graded."""
    reason: str = ""
    untouched: bool = False
    spare: bool = False
    """An untouched copy that came together with a worked one, and so never counts."""
    filed_under: str = ""
    """The student's id in this classroom."""
    true_lesson: str = ""
    """Of a notebook that came in the download for another lesson."""
    checks: str = ""
    """The version of the checks that it was handed out with, if it says."""

    @property
    def time(self) -> datetime | None:
        return datetime.fromisoformat(self.submitted_at) if self.submitted_at else None

    @property
    def kept_as(self) -> str:
        suffix = re.search(r"\.\w{1,8}$|$", self.origin, re.ASCII)
        return f"received/{self.student.id}/{self.digest}{suffix[0] if suffix else ''}"

    def accept(self) -> None:
        """Let a held notebook count for the lesson that it really is."""
        self.lesson, self.status, self.reason = self.true_lesson, "", ""


@dataclass
class Collection:
    attempts: list[Attempt] = field(default_factory=list)
    placed: dict[str, str] = field(default_factory=dict)
    """For "student/lesson", the digest and then the timestamp last written to submitted/."""
    listings: dict[str, str] = field(default_factory=dict)
    """For "student/lesson", the sizes and times of that folder's files when we left it.
    Empty if they have changed since."""

    @property
    def next_run(self) -> int:
        return 1 + max((attempt.run for attempt in self.attempts), default=0)

    def accounts(self) -> list[tuple[Student, str]]:
        return [(attempt.student, attempt.lesson) for attempt in self.attempts]


def oldest_first(attempts: list[Attempt]) -> list[Attempt]:
    """An LMS orders its own files. Between it and a file sent by other means, the later run wins."""
    last_run = {
        attempt.student.lms: attempt.run for attempt in sorted(attempts, key=lambda a: a.run)
    }
    return sorted(
        attempts, key=lambda a: (not a.spare, last_run[a.student.lms], a.order, a.run, a.origin)
    )


def load_collection(classroom: Classroom) -> Collection:
    index = read_json(classroom.index)
    attempts = []
    for fields in index.get("attempts", []):
        student = Student(**fields["student"])
        attempts.append(Attempt(**{"filed_under": student.id, **fields, "student": student}))
    return Collection(attempts, index.get("placed", {}), index.get("listings", {}))


def save_collection(classroom: Classroom, collection: Collection) -> None:
    write_json(classroom.index, vars(collection))
