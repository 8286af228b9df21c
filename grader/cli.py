"""The `grader` command. A subcommand imports what it needs only once it runs, because nbgrader
takes seconds to load."""

import argparse
import atexit
import gc
import os
import sys
from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from grader.classroom.folders import Classroom
from grader.classroom.times import read_date
from grader.errors import Refusal
from grader.grade.sandboxes import Sandboxes
from grader.sandbox import NoConfinement

if TYPE_CHECKING:
    from grader.commands.grade import Updated


def main(argv: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(argv)
    # A term's records are many small objects, and searching them for garbage takes a second.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # pip and conda install this optional part of jsonschema. It takes a second to import, unused.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    try:
        options.run(options)
    except NoConfinement as error:
        advice = (
            "With --unconfined, students' code runs anyway, able to read and change your files."
        )
        print(f"grader: {error}\n{advice}", file=sys.stderr)
    except (Refusal, OSError) as error:
        print(f"grader: {error}", file=sys.stderr)
    except KeyboardInterrupt:
        print("\ngrader: stopped. The next run carries on from here.", file=sys.stderr)
        return 130
    else:
        return 0
    return 2


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="grader", description="Hand out and grade the course.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    located = argparse.ArgumentParser(add_help=False)
    located.add_argument(
        "--classroom",
        type=Path,
        default=Path("classroom"),
        metavar="DIR",
        help="where course.toml and the results are kept (default: classroom)",
    )
    shared = argparse.ArgumentParser(add_help=False, parents=[located])
    shared.add_argument(
        "--workers",
        type=_positive,
        default=min((os.cpu_count() or 1) + 1, 8),
        metavar="N",
        help="submissions run at once (default: one more than the cores, up to 8)",
    )
    shared.add_argument(
        "--unconfined",
        action="store_true",
        help="run students' code with full access to your files and network",
    )

    def command(
        run: Callable[[argparse.Namespace], None], *parents: argparse.ArgumentParser
    ) -> argparse.ArgumentParser:
        added = commands.add_parser(
            run.__name__[1:], help=run.__doc__, description=run.__doc__, parents=parents
        )
        added.set_defaults(run=run)
        return added

    lessons = "starts of lessons' names, such as 04 (default: all)"
    handout = command(_handout, located)
    handout.add_argument("lessons", nargs="*", help=lessons)
    handout.add_argument(
        "--to", type=Path, metavar="DIR", help="default: handout, or with --solutions, worked"
    )
    handout.add_argument(
        "--solutions",
        action="store_true",
        help="write the named lessons with their worked answers, to return after the deadline",
    )
    handout.add_argument(
        "--address",
        default="",
        metavar="URL",
        help="the public GitHub repository or web folder where you will put it",
    )

    grade = command(_grade, shared)
    grade.add_argument(
        "inbox",
        type=Path,
        nargs="?",
        help="an LMS's download, a zip, a folder or one notebook; without one, changed settings are applied",
    )
    grade.add_argument(
        "--lesson",
        default="",
        help="part of the name of the lesson that the inbox or an option is for",
    )
    grade.add_argument(
        "--accept",
        action="append",
        default=[],
        metavar="STUDENT",
        help="let this student's held work count as it is",
    )
    grade.add_argument(
        "--regrade",
        action="store_true",
        help="grade again with today's checks, even if that lowers scores",
    )
    grade.add_argument(
        "--due",
        type=_date,
        metavar='"YYYY-MM-DD HH:MM"',
        help="the due date of the inbox's lesson, in the course's time zone",
    )

    mark = command(_mark, shared)
    mark.add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help="marks that assistants sent back"
    )
    mark.add_argument("--lesson", help="only the lessons with this in their name, such as 04")
    mark.add_argument("--out", type=Path, metavar="DIR", help="write pages for assistants here")
    mark.add_argument("--markers", type=_positive, metavar="N", help="how many (default: 1)")
    mark.add_argument(
        "--formgrader", action="store_true", help="open nbgrader's page, to overrule any score"
    )
    mark.add_argument("--port", type=int)
    mark.add_argument("--no-browser", action="store_true", help="only print the address")

    export = command(_export, shared)
    export.add_argument("gradebook", type=Path, help="the gradebook file downloaded from the LMS")
    export.add_argument(
        "--lesson", help="part of one lesson's name (default: each lesson that a column names)"
    )
    export.add_argument(
        "--column", help="the column to fill in, if its title does not name the lesson"
    )
    export.add_argument(
        "--unmarked",
        choices=["skip", "zero"],
        help="what to do about unmarked written answers (default: refuse)",
    )

    command(_release).add_argument("lessons", nargs="*", help=lessons)
    return parser


def _handout(options: argparse.Namespace) -> None:
    """build what students get: the lessons and one archive"""
    from grader.classroom.settings import read_settings
    from grader.commands.handout import build_handout, write_worked

    if options.solutions:
        for path in write_worked(options.to or Path("worked"), options.address, options.lessons):
            print(
                f"{path} holds the solutions. Give it to students only after their last deadline."
            )
        return
    folder, settings = options.to or Path("handout"), read_settings(Classroom(options.classroom))
    build_handout(folder, options.address, options.lessons, settings)
    print(f"Give students everything in {folder}. It holds no solutions.")


def _grade(options: argparse.Namespace) -> None:
    """collect and grade submissions; write feedback, tables and a class report"""
    inbox, classroom = options.inbox and options.inbox.resolve(), Classroom(options.classroom)
    if inbox and not inbox.exists():
        raise Refusal(f"{options.inbox} does not exist.")
    if inbox and (classroom.root.is_relative_to(inbox) or classroom.writes_in(inbox)):
        raise Refusal(
            "The inbox and the classroom overlap, and grading would write inside the inbox. "
            "Give --classroom; or, to grade what is in submitted/, give no inbox."
        )
    # The warm process loads its libraries while this one loads nbgrader.
    with Sandboxes(filter(None, [classroom.root, inbox]), not options.unconfined) as sandboxes:
        from grader.commands.grade import update
        from grader.commands.request import Request, one_lesson
        from grader.commands.summary import print_summary

        lesson = options.lesson and one_lesson(options.lesson)
        request = Request(
            options.workers, inbox, lesson, options.due, options.regrade, options.accept
        )
        updated = update(classroom, sandboxes, request)
    print_summary(classroom.root, updated.term, updated.rows, updated.receipt)


def _mark(options: argparse.Namespace) -> None:
    """mark written answers, or share them among assistants"""
    from grader.commands.mark import mark

    classroom = Classroom(options.classroom)
    mark(classroom, options, lambda: _refreshed(classroom, options).rows)


def _export(options: argparse.Namespace) -> None:
    """fill in the LMS's gradebook file, and pack the feedback"""
    from grader.commands.export import export

    classroom = Classroom(options.classroom)
    updated = _refreshed(classroom, options)
    export(classroom, updated, options.gradebook, options.lesson, options.column, options.unmarked)


def _release(options: argparse.Namespace) -> None:
    """for authors: run solutions/ and rewrite notebooks/"""
    from grader.commands.release import release

    changed = release(options.lessons)
    print(f"Released; {len(changed)} files changed." if changed else "Released; nothing changed.")


def _refreshed(classroom: Classroom, options: argparse.Namespace) -> "Updated":
    from grader.commands.grade import update
    from grader.commands.request import Request

    classroom.require()
    with Sandboxes([classroom.root], not options.unconfined) as sandboxes:
        return update(classroom, sandboxes, Request(options.workers, only_new=True))


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("give a whole number, 1 or more")
    return int(text)


def _date(text: str) -> datetime:
    try:
        return read_date(text)
    except ValueError:
        raise argparse.ArgumentTypeError('write it as "2027-03-31 17:00"') from None
