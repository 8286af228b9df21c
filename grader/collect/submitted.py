"""nbgrader's submitted/ folder. We put there the notebook that counts, and take in whatever
nbgrader's exchange or the instructor has put there."""

import json
import os
from collections import defaultdict
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from nbformat import NotebookNode
from nbgrader.utils import parse_utc

from grader import files
from grader.classroom.folders import Classroom
from grader.classroom.settings import Settings
from grader.collect.attempts import Attempt, Collection, save_collection
from grader.collect.names import Student
from grader.collect.notebook import Ungradable, read_submission
from grader.collect.receive import file_download, keep
from grader.grade.submission import Submission
from grader.lesson import lesson_paths, write_notebook

TIMESTAMP = "timestamp.txt"
_FORMAT_1_ENDING = b'], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}'


def receive_submitted(classroom: Classroom, settings: Settings, collection: Collection) -> set[str]:
    """Add the notebooks that others put in submitted/. Returns their lessons."""
    known: dict[tuple[str, str], list[Attempt]] = defaultdict(list)
    for attempt in collection.attempts:
        known[attempt.student.id, attempt.digest].append(attempt)
        known["", attempt.digest].append(attempt)
    new: dict[str, list[Attempt]] = defaultdict(list)
    lessons, run = lesson_paths(), collection.next_run
    for key, folder in _changed_folders(classroom, collection):
        student, lesson = key.split("/")
        if lesson not in lessons:
            continue
        stamp = collection.placed.get(key, "")
        digest, timestamp = stamp[: files.DIGEST_LENGTH], stamp[files.DIGEST_LENGTH :]
        copies = [a for a in known["", digest] if digest and a.lesson == lesson]
        placed = next((a for a in copies if a.filed_under == student), next(iter(copies), None))
        for path in sorted(folder.rglob("*.ipynb")):
            if not path.is_file() or ".ipynb_checkpoints" in path.parts:
                continue
            content, stated = path.read_bytes(), _timestamp(path.parent)
            time = _read_time(stated)
            when = time.isoformat(" ") if time else ""
            is_copy_of = _copy_of(content, digest if key not in collection.listings else "")
            if is_copy_of and known["", is_copy_of]:
                if placed and is_copy_of == digest and stated != timestamp:
                    new[lesson].append(replace(placed, submitted_at=when, run=run, filed_under=""))
            elif all(a.submitted_at != when for a in known[student, files.digest(content)]):
                if placed and stated == timestamp and path.stem == lesson:  # mended by hand
                    attempt = replace(placed, run=run, filed_under="")
                    if attempt.digest == files.digest(content):
                        continue
                else:
                    origin = path.relative_to(classroom.root).as_posix()
                    order = [time.timestamp() if time else path.stat().st_mtime]
                    account = Student(student, student, key=student)
                    attempt = Attempt(account, "", origin, order, run, when)
                keep(classroom, attempt, content)
                new[lesson].append(attempt)
    for lesson, attempts in new.items():
        file_download(settings, collection, attempts, lesson, {})
    return set(new)


def _changed_folders(classroom: Classroom, collection: Collection) -> list[tuple[str, Path]]:
    """Those that are not as we left them. Their listings are emptied, so that they are refilled."""
    root = classroom.root / "submitted"
    found = {f"{folder.parent.name}/{folder.name}": folder for folder in root.glob("*/*/")}
    same = {key for key in found if collection.listings.get(key) == _listing(found[key])}
    for key in collection.listings.keys() - same:
        collection.listings[key] = ""
    return [(key, found[key]) for key in sorted(found.keys() - same)]


def place_all(classroom: Classroom, collection: Collection, submissions: list[Submission]) -> None:
    """Make submitted/ hold the notebooks that count, for nbgrader's own commands."""
    for submission in submissions:
        if attempt := submission.counted:
            time = submission.submitted_at(attempt)
            _place(classroom, collection, submission.student, attempt, time)
    save_collection(classroom, collection)


def _place(
    classroom: Classroom,
    collection: Collection,
    student: str,
    attempt: Attempt,
    submitted_at: datetime | None,
) -> None:
    timestamp = f"{submitted_at} UTC" if submitted_at else ""
    key, stamp = f"{student}/{attempt.lesson}", attempt.digest + timestamp
    if collection.placed.get(key) == stamp and collection.listings.get(key):
        return
    path = classroom.work("submitted", student, attempt.lesson)
    if not path.exists() or files.digest(path.read_bytes()) != attempt.digest:
        notebook = read_submission((classroom.root / attempt.kept_as).read_bytes())
        notebook.metadata["copy_of"] = [attempt.digest, _text_digest(notebook)]
        write_notebook(path, notebook)
    if timestamp:
        files.write(path.with_name(TIMESTAMP), timestamp)
    else:
        path.with_name(TIMESTAMP).unlink(missing_ok=True)
    collection.placed[key], collection.listings[key] = stamp, _listing(path.parent)


def _copy_of(content: bytes, placed_in_format_1: str) -> str:
    """The digest of the attempt of which this is our own unchanged copy. Empty if it is not one."""
    if content.endswith(_FORMAT_1_ENDING):
        return placed_in_format_1
    try:
        digest, text = json.loads(content)["metadata"]["copy_of"]
        return str(digest) if text == _text_digest(read_submission(content)) else ""
    except (ValueError, LookupError, TypeError, RecursionError, Ungradable):
        return ""


def _text_digest(notebook: NotebookNode) -> str:
    return files.digest(json.dumps([cell.source for cell in notebook.cells]))


def _listing(folder: Path) -> str:
    try:
        stats = {entry.name: entry.stat(follow_symlinks=False) for entry in os.scandir(folder)}
    except (FileNotFoundError, NotADirectoryError):
        return ""
    sizes = sorted((name, stat.st_size, stat.st_mtime_ns) for name, stat in stats.items())
    return files.digest(json.dumps(sizes))


def _timestamp(folder: Path) -> str:
    path = folder / TIMESTAMP
    return path.read_text("utf-8", "replace").strip() if path.is_file() else ""


def _read_time(timestamp: str) -> datetime | None:
    try:
        return parse_utc(timestamp).replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None
