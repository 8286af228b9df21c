"""Receiving files: keep each one, find its lesson, and hold those that came for another lesson."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from nbformat import NotebookNode

from grader import files
from grader.classroom.folders import Classroom
from grader.classroom.people import People
from grader.classroom.settings import Settings
from grader.collect.attempts import HELD, Attempt, Collection
from grader.collect.inbox import InboxFile, open_inbox
from grader.collect.names import Student
from grader.collect.notebook import Ungradable, read_submission
from grader.collect.recognise import recognise
from grader.errors import Refusal
from grader.lesson import lesson_paths
from grader.release.colab import checks_version_in


@dataclass
class Receipt:
    """What one inbox held."""

    lessons: set[str] = field(default_factory=set)
    """Those that its downloads are for."""
    strays: list[str] = field(default_factory=list)


def receive_inbox(
    classroom: Classroom, settings: Settings, collection: Collection, inbox: Path, lesson: str = ""
) -> Receipt:
    """Add the inbox's new files to the collection. `lesson` is what the instructor says it is for."""
    place, run = str(inbox.resolve()), collection.next_run
    in_place = {a.origin: a for a in collection.attempts if a.inbox == place}
    anywhere = {(a.origin, a.digest, tuple(a.order)): a for a in collection.attempts}
    downloads: dict[str, list[Attempt]] = defaultdict(list)
    with open_inbox(inbox, list(lesson_paths())) as found:
        for file in found:
            if file.student:
                before = in_place.get(file.origin)
                attempt = _receive(classroom, file, file.student, place, run, before, anywhere)
                downloads[file.download].append(attempt)
        receipt = Receipt(strays=[file.origin for file in found if not file.student])
    if not downloads:
        raise Refusal(f"{inbox} holds no submissions.")
    for attempts in downloads.values():
        receipt.lessons |= file_download(settings, collection, attempts, lesson, in_place)
    return receipt


def _receive(
    classroom: Classroom,
    file: InboxFile,
    student: Student,
    inbox: str,
    run: int,
    before: Attempt | None,
    anywhere: dict[tuple[str, str, tuple[float, ...]], Attempt],
) -> Attempt:
    """A new attempt, or the known one if the same file came before, in this place or another."""
    # A file that replaces another is the newer, whatever its date says.
    order = max(list(file.order), before.order if before else [])
    when = file.submitted_at.isoformat(" ") if file.submitted_at else ""
    attempt = Attempt(student, inbox, file.origin, order, run, when, file.late)
    try:
        content = file.read()
    except Refusal as refusal:
        attempt.status, attempt.reason = "refused", str(refusal)
        if before and before.reason == attempt.reason:
            return before
        return anywhere.get((file.origin, "", tuple(order)), attempt)
    digest = files.digest(content)
    is_unmoved = before and (before.digest, before.student.id) == (digest, student.id)
    if known := before if is_unmoved else anywhere.get((file.origin, digest, tuple(order))):
        files.write(classroom.root / known.kept_as, content)
        return known
    keep(classroom, attempt, content)
    return attempt


def keep(classroom: Classroom, attempt: Attempt, content: bytes) -> None:
    """Store the file in received/, and note its lesson or why it cannot be graded."""
    attempt.digest = files.digest(content)
    files.write(classroom.root / attempt.kept_as, content)
    try:
        _describe(attempt, read_submission(content))
    except Ungradable as problem:
        attempt.status, attempt.reason = problem.status, str(problem)
        attempt.lesson = recognise(content[:1_000_000].decode("latin-1"))


def _describe(attempt: Attempt, notebook: NotebookNode) -> None:
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    attempt.lesson, attempt.checks = recognise(code), checks_version_in(code)
    if not attempt.lesson:
        attempt.status, attempt.reason = "unknown_lesson", "it is none of this course's lessons"
    stubs = re.findall(r"# YOUR CODE HERE\s+raise NotImplementedError\(\)\s*^\S", code, re.M)
    attempt.untouched = len(stubs) >= len(re.findall(r"^check\(", code, re.M)) > 0


def file_download(
    settings: Settings,
    collection: Collection,
    attempts: list[Attempt],
    lesson: str,
    replaced: dict[str, Attempt],
) -> set[str]:
    """Add the new ones among a download's attempts. Returns the lessons that the download is for."""
    new = [attempt for attempt in attempts if not attempt.filed_under]
    people = People(settings, collection.accounts() + [(a.student, a.lesson) for a in new])
    earlier = {
        (people.of(a.student, a.lesson), a.lesson) for a in collection.attempts if not a.status
    }
    usable = {(people.of(a.student, a.lesson), a.lesson) for a in attempts if not a.status}
    worked = {(a.student.id, a.lesson) for a in attempts if not (a.status or a.untouched)}
    # A download is for the lesson that most of its students sent, and then the one newest to them.
    newcomers = Counter(name for _, name in usable - earlier)
    weights = {
        name: (count, newcomers[name]) for name, count in Counter(n for _, n in usable).items()
    }
    meant = {lesson} if lesson else {n for n in weights if weights[n] == max(weights.values())}
    accepted = {
        (a.student.id, a.digest) for a in collection.attempts if a.true_lesson and not a.status
    }
    for attempt in new:
        person = people.of(attempt.student, attempt.lesson)
        lacking = {name for name in meant if (person, name) not in usable}
        attempt.spare = attempt.untouched and (attempt.student.id, attempt.lesson) in worked
        if attempt.status:
            expected = {name for name in weights if (person, name) not in usable} or meant
            before = replaced.get(attempt.origin)
            attempt.lesson = attempt.lesson or _likely_lesson(attempt, expected, before)
        elif attempt.lesson not in meant and (attempt.student.id, attempt.digest) not in accepted:
            # A plain folder may mix lessons on purpose, so there only a replacement is doubtful.
            is_rare = 2 * weights[attempt.lesson][0] <= max(weights.values())[0]
            replaces = (person, attempt.lesson) in earlier and (bool(lacking) or is_rare)
            if lesson or attempt.student.lms or replaces:
                _hold(attempt, min(lacking or meant))
    people = People(settings, collection.accounts() + [(a.student, a.lesson) for a in new])
    for attempt in new:
        attempt.filed_under = people.of(attempt.student, attempt.lesson).id
    collection.attempts += new
    return meant


def _hold(attempt: Attempt, meant: str) -> None:
    attempt.reason = f"it is a notebook of {attempt.lesson}, handed in for {meant}"
    attempt.true_lesson, attempt.lesson, attempt.status = attempt.lesson, meant, HELD


def _likely_lesson(attempt: Attempt, expected: set[str], before: Attempt | None) -> str:
    """The lesson under which to list a file that cannot be graded."""
    if named := [lesson for lesson in lesson_paths() if lesson in attempt.origin]:
        return named[-1]
    # The file that it replaces comes last: a term may use the same names every week.
    return next(iter(expected)) if len(expected) == 1 else before.lesson if before else ""
