"""Where each student stands in each lesson: one row for the tables, the pages and the export."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from coursekit.checks.verdict import Verdict
from grader.classroom.deadlines import PenaltyPerDay, days_begun
from grader.classroom.gradebook import Mark, Withdrawn
from grader.classroom.people import Person
from grader.collect.attempts import HELD, Attempt
from grader.collect.names import Student
from grader.grade.submission import Submission
from grader.grade.term import Pile, Term
from grader.lesson import Part
from grader.publish.alike import find_alike
from grader.release.class_copy import checks_version


@dataclass(slots=True)
class Item:
    """An exercise or written answer of one submission."""

    part: Part
    mark: Mark
    answer: str
    comment: str
    verdict: Verdict | None
    score: float | None = field(init=False)
    """None until a person has marked it."""

    def __post_init__(self) -> None:
        self.score = self.mark.score(self.part.points)


@dataclass
class Row:
    """Its sums are worked out once, so its items and penalty must be complete before one is read."""

    student: Student
    lesson: str
    origin: str = ""
    status: str = "graded"
    items: list[Item] = field(default_factory=list)
    late: bool = False
    penalty: float = 0.0
    repairs: list[str] = field(default_factory=list)
    concerns: list[str] = field(default_factory=list)
    """Why the instructor should look at this one."""
    person: str = ""
    """The student's one id for the whole term."""
    account: Student | None = None
    """The student as this lesson's download named them."""
    original: Path | None = None
    """The notebook that counts, as it was handed in."""
    lateness: str = ""
    """A sentence for the student."""
    shares: str = ""
    """For a member of a group, the id under which its notebook and marks are kept, if not theirs."""
    stale: bool = False
    """Whether the notebook was handed out with other checks than those that graded it."""
    alike: list[str] = field(default_factory=list)
    """What in it is identical to other students' work."""
    withdrawn: list[str] = field(default_factory=list)
    at_least: float = 0.0
    """The total if no more marks are given. On-time work may make it more than `total`."""
    basis: dict[str, str] = field(default_factory=dict)
    """What the score depends on, so that a change can be explained."""

    @property
    def is_graded(self) -> bool:
        return self.status == "graded"

    @cached_property
    def exercises(self) -> list[Item]:
        return [item for item in self.items if not item.part.is_written]

    @cached_property
    def written(self) -> list[Item]:
        return [item for item in self.items if item.part.is_written]

    @cached_property
    def auto_score(self) -> float:
        return round(sum(item.mark.auto or 0 for item in self.exercises), 2)

    @cached_property
    def overrules(self) -> float:
        """What marks given by hand add to the autograded score, or take from it."""
        marks = [item.mark for item in self.exercises if item.part.points]
        return round(sum(m.manual - (m.auto or 0) for m in marks if m.manual is not None), 2)

    @cached_property
    def manual_score(self) -> float:
        return round(sum(item.mark.manual or 0 for item in self.written if item.part.points), 2)

    @cached_property
    def extra_credit(self) -> float:
        counted = [item for item in self.items if item.part.points and item.score is not None]
        return round(sum(item.mark.extra or 0 for item in counted), 2)

    @cached_property
    def unmarked(self) -> int:
        return sum(item.score is None for item in self.items)

    @cached_property
    def total(self) -> float:
        """With any unmarked answer as zero, so read `unmarked` first."""
        gained = self.auto_score + self.overrules + self.manual_score + self.extra_credit
        return round(gained - self.penalty, 2)


def earned(items: list[Item]) -> float:
    return round(sum(item.score or 0 for item in items), 2)


def possible(items: list[Item]) -> float:
    return sum(item.part.points for item in items)


def gather(term: Term) -> list[Row]:
    """By lesson, and then by student."""
    rows: list[Row] = []
    alike = find_alike(term.submissions)
    versions = {
        name: checks_version(name) for name in {s.assignment.name for s in term.submissions}
    }
    for submission in term.submissions:
        attempt = submission.counted or submission.contenders[0]
        row = _submission_row(submission, attempt)
        row.alike = alike.get(submission, [])
        if attempt.checks not in ("", versions[row.lesson]):
            row.stale = True
            row.repairs.append("handed out with other checks; graded with this installation's")
        rows += _for_members(term, row, submission.members, submission.attempts)
    graded = {(row.person, row.lesson) for row in rows}
    lessons = {lesson for _, lesson in graded}
    for pile in term.ungradable:
        # A file of no known lesson matters for as long as it may be one that the student lacks.
        has_all = lessons and all((pile.members[0].id, lesson) in graded for lesson in lessons)
        if pile.lesson or not has_all:
            rows += _for_members(term, _ungradable_row(pile), pile.members, pile.attempts)
    return sorted(rows, key=lambda row: (row.lesson, row.student.id))


def students(term: Term, rows: list[Row]) -> list[Student]:
    """Everyone on the roster or seen, except the name under which a group handed in."""
    shared = {(row.shares, row.lesson) for row in rows}
    own = {row.person for row in rows if (row.student.id, row.lesson) not in shared}
    people = term.people.everyone
    if term.settings.roster:
        people = [person for person in people if person.enrolment or person.id in own]
    return [Student(p.id, p.name) for p in sorted(people, key=lambda person: person.id)]


def _for_members(
    term: Term, row: Row, members: list[Person], attempts: list[Attempt]
) -> Iterator[Row]:
    """The row under its student's real name, and a copy for each other member of the group."""
    owner = row.student.id
    for person in members:
        own = [a.student for a in attempts if term.people.of(a.student, a.lesson) is person]
        own.sort(key=lambda student: bool(student.lms))
        account = own[-1] if own else Student(person.id, person.name, key=person.id)
        if person is members[0]:
            shown = replace(row, student=replace(account, id=owner, name=person.name))
        else:
            student = replace(account, id=person.id, name=person.name)
            basis = row.basis | {"group": owner}
            shown = replace(row, student=student, shares=owner, basis=basis)
            shown.repairs = [f"shares the grade of {owner}", *row.repairs]
        shown.person, shown.account = person.id, account
        if term.settings.roster and not person.enrolment and len(members) == 1:
            shown.concerns.append("not on the roster; if it is a group, list it in course.toml")
        yield shown


def _submission_row(submission: Submission, attempt: Attempt) -> Row:
    student = replace(attempt.student, id=submission.student)
    row = Row(student, submission.assignment.name, attempt.origin)
    row.original = submission.classroom.root / attempt.kept_as
    if failure := submission.failure:
        row.concerns.append(str(failure))
        if not submission.counted:
            row.status = failure.status
            return row
    record, result = submission.record, submission.results[attempt.digest]
    row.basis = {"notebook": attempt.digest, "checks": result.fingerprint}
    if result.is_held:
        row.status, row.concerns = HELD, result.held + result.alerts
        return row
    for part in submission.assignment.parts:
        mark, answer = record.marks[part.name], result.answers[part.name]
        row.items.append(Item(part, mark, answer, mark.comment, result.verdicts.get(part.name)))
    row.penalty, row.at_least = record.penalty or 0.0, submission.at_least
    row.withdrawn = [text for one in record.withdrawn for text in _withdrawn(one)]
    row.repairs = result.repairs + row.withdrawn
    row.repairs += [f"counts although {reason}" for reason in result.held]
    row.concerns += [*result.alerts, *_odd_marks(row, record.withdrawn)]
    if result.kept:
        row.repairs.append(f"keeps what earlier checks gave for {', '.join(result.kept)}")
    _note_other_files(row, attempt, submission.attempts)
    _note_lateness(row, submission, attempt)
    by_hand = [(i.mark.manual, i.mark.extra) for i in row.items]
    row.basis |= {
        "points": " ".join(f"{item.part.points:g}" for item in row.items),
        "marks": " ".join(f"{n}:{mark}" for n, mark in enumerate(by_hand) if mark != (None, None)),
        "lateness": f"{submission.seconds_late(attempt):g} {submission.penalty(attempt, 100)}",
    }
    return row


def _withdrawn(one: Withdrawn) -> Iterator[str]:
    given = {"mark": one.manual, "extra credit": one.extra, "comment": one.comment or None}
    for what, value in given.items():
        if value is not None:
            shown = value if isinstance(value, str) else f"{value:g}"
            yield f"{one.part} changed, so its {what} was withdrawn: {shown}"


def _odd_marks(row: Row, withdrawn: list[Withdrawn]) -> Iterator[str]:
    for item in row.items:
        name, points, manual = item.part.name, item.part.points, item.mark.manual
        if points and not 0 <= (manual or 0) <= points:
            yield f"{name} is marked {manual:g} out of {points:g}"
        for one in withdrawn:
            if one.part == name and manual is None and (one.manual or 0) > (item.score or 0):
                yield next(_withdrawn(one))
    if all(item.verdict and item.verdict.status == "not attempted" for item in row.exercises):
        yield "no exercise was attempted; is it the wrong file?"


def _note_other_files(row: Row, graded: Attempt, attempts: list[Attempt]) -> None:
    if others := {a.digest for a in attempts if not a.status} - {graded.digest}:
        row.repairs.append(f"{len(others) + 1} notebooks were handed in; all are in received/")
    newer = attempts[attempts.index(graded) :]
    for attempt in attempts:
        is_work = attempt.origin.lower().endswith((".ipynb", ".zip")) or attempt.run > graded.run
        if attempt.status == HELD and attempt.run >= graded.run:
            row.concerns.append(f"{attempt.origin} is held: {attempt.reason}")
        elif attempt.status not in ("", HELD) and attempt in newer and is_work:
            problem = f"{attempt.origin} cannot be: {attempt.reason}"
            row.concerns.append(f"an older file was graded, as {problem}")


def _note_lateness(row: Row, submission: Submission, attempt: Attempt) -> None:
    row.late, plugin = submission.is_late(attempt), submission.late_plugin
    if attempt is not submission.contenders[0]:
        row.lateness = "Your on-time notebook counts, because your late one would not earn more."
        row.repairs.append("the on-time notebook counts; a late one would not earn more")
    elif days := days_begun(submission.seconds_late(attempt)):
        row.lateness = (
            f"Handed in {days} day{'s' if days > 1 else ''} late, counting each day begun."
        )
        if isinstance(plugin, PenaltyPerDay) and plugin.rate:
            row.lateness += f" Each day costs {100 * plugin.rate:g}% of the points earned."
    elif row.late:
        row.lateness = "Handed in late."
        if submission.student in submission.deadline.extensions or submission.extension:
            row.concerns.append(
                "Canvas calls it late and states no time, so its extension cannot be checked and "
                "no penalty was taken; give the extension in Canvas"
            )
        elif isinstance(plugin, PenaltyPerDay):
            row.concerns.append(
                "late by a time that Canvas does not state, so no penalty was taken; "
                "the LMS's own late policy must apply"
            )


def _ungradable_row(pile: Pile) -> Row:
    worst = max(reversed(pile.attempts), key=lambda a: a.origin.lower().endswith(".ipynb"))
    status, reason = worst.status or "unknown_lesson", worst.reason or "its lesson is not installed"
    student = replace(worst.student, id=pile.student)
    return Row(student, pile.lesson, worst.origin, status, concerns=[reason])
