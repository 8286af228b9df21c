"""Recognises each LMS's gradebook file: its students' rows and its columns for grades."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from grader.errors import Refusal
from grader.export.sheet import DELIMITERS, Line, Sheet

_MAX_TITLE_ROWS = 20
_NUMBER = re.compile(r"\d[\d.,\s']*(?:[eE][+-]?\d\d?)?")
_SUMMARY_ROWS = {"total", "sum", "average", "mean", "median"}
_PARTICIPANT = re.compile(r"\D+(\d+)")


@dataclass(frozen=True)
class Column:
    index: int
    header: str
    title: str  # the header without what the LMS adds to it
    points: str  # points possible, as written; "" if the file does not say


@dataclass(frozen=True, eq=False)
class Enrolment:
    """One student's line in the file."""

    line: Line
    keys: list[str]  # what identifies them in this LMS's download
    ids: list[str]  # every username and number that a plainly named file might go by
    names: list[str]  # their full name, in each order
    username: str  # the best of these to call them by
    group: str = ""


@dataclass(frozen=True)
class LmsFile:
    lms: str
    enrolments: list[Enrolment]
    columns: list[Column]


def read_lms_file(content: bytes) -> tuple[Sheet, LmsFile]:
    return _read(content, _canvas, _brightspace, _blackboard, _moodle)


def read_roster(content: bytes) -> LmsFile:
    """An LMS's gradebook file, or any list with a column of usernames."""
    try:
        return read_lms_file(content)[1]
    except Refusal:
        return _read(content, _class_list)[1]


def _read(
    content: bytes, *layouts: Callable[[Line, list[Line]], LmsFile | None]
) -> tuple[Sheet, LmsFile]:
    """The delimiter and the header are the ones with which one of the layouts appears."""
    for delimiter in DELIMITERS:
        sheet = Sheet(content, delimiter)
        for number, header in enumerate(sheet.lines[:_MAX_TITLE_ROWS]):
            for recognise in layouts:
                if gradebook := recognise(header, sheet.lines[number + 1 :]):
                    return sheet, gradebook
    raise Refusal(
        "This is not a gradebook file of Canvas (columns Student and ID), Moodle (an assignment's "
        "grading worksheet), Brightspace (OrgDefinedId or Username, and Points Grade) or "
        "Blackboard (Username, and a column ending in |number). Download one as CSV."
    )


@lru_cache(maxsize=2**15)
def fold(text: str) -> str:
    """Text without the differences of case, spacing and accent encoding."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _canvas(header: Line, body: list[Line]) -> LmsFile | None:
    key, name = _find(header, "id"), _find(header, "student")
    if not key or not (name or _find(header, "sisloginid")):
        return None
    stated = [row for row in body if "points possible" in map(fold, row.cells)]
    columns = []
    for index, found in _matching(header, r"(.+?)\s*\(\d+\)"):
        points = stated[0][index] if stated else ""
        if not points.startswith("("):  # totals are "(read only)"
            columns.append(Column(index, header[index], found[1], points))
    ids = _find(header, "id", "sisuserid", "sisloginid", "integrationid")
    rows = [row for row in body if row not in stated]
    return LmsFile("canvas", _enrolments(header, rows, key, ids), columns)


def _brightspace(header: Line, body: list[Line]) -> LmsFile | None:
    keys = _find(header, "orgdefinedid", "username")
    columns = [
        Column(index, header[index], found[1], found[2] or "")
        for index, found in _matching(
            header, r"(.+?)\s+Points\s+Grade(?:\s*<.*?Max\s*Points:\s*([\d.,]+).*|\s*<.*)?"
        )
    ]
    if not keys or not (columns or _find(header, "endoflineindicator")):
        return None
    return LmsFile("brightspace", _enrolments(header, body, keys, keys), columns)


def _blackboard(header: Line, body: list[Line]) -> LmsFile | None:
    key = _find(header, "username")
    graded = _matching(header, r"(.+?)\s*(?:\[[^\[\]:]*:\s*([\d.,]*)([^\[\]]*)\])?\s*\|\s*\d+")
    if not key or not graded:
        return None
    # Totals are worth "up to" some points; the other kinds of column do not take points.
    columns = [
        Column(index, header[index], found[1], found[2] or "")
        for index, found in graded
        if found[2] != "" and not re.search("percent|letter|text|complete", fold(found[3] or ""))
    ]
    ids = key + _find(header, "studentid")
    return LmsFile("blackboard", _enrolments(header, body, key, ids), columns)


def _moodle(header: Line, body: list[Line]) -> LmsFile | None:
    """Headers are translated, so without the English ones the columns' order has to tell."""
    english = _find(header, "identifier")
    key = english[0] if english else next(i for i, cell in enumerate(header.cells) if cell)
    found = {row: match[1] for row in body if (match := _PARTICIPANT.fullmatch(row[key]))}
    rows = list(found)
    if not rows or sum(map(bool, header.cells)) < 3 or not (english or rows[0] is body[0]):
        return None
    grades = _find(header, "grade") or [
        index for index in range(key + 1, len(header.cells)) if _is_moodle_grade(index, rows)
    ]
    if not grades:
        return None
    columns = []
    for index in grades:
        maximum = (_find(header, "maximumgrade") or [index + 1])[0]
        stated = [row[maximum] for row in rows if _NUMBER.fullmatch(row[maximum])]
        if stated:  # a scale of words has no maximum
            columns.append(Column(index, header[index], header[index], stated[0]))
    name = (_find(header, "fullname") or [key + 1])[0]
    ids = _find(header, "idnumber", "username", "emailaddress") or range(key + 2, grades[0])
    group = _find(header, "group")
    enrolments = []
    for row in rows:
        own, names = _cells(row, ids), ["".join(_cells(row, [name]))]
        username = next((cell.partition("@")[0] for cell in own if "@" in cell), names[0])
        team = "".join(_cells(row, group))
        enrolments.append(Enrolment(row, [found[row]], own, names, username or found[row], team))
    return LmsFile("moodle", enrolments, columns)


def _class_list(header: Line, body: list[Line]) -> LmsFile | None:
    ids = _find(header, "username", "studentid", "id", "email") or _find(header, "student", "name")
    return LmsFile("", _enrolments(header, body, ids, ids), []) if ids else None


def _is_moodle_grade(index: int, rows: list[Line]) -> bool:
    """The grade is followed by its maximum, the same in every row, and then by words."""
    return len({row[index + 1] for row in rows}) == 1 and all(
        (not row[index] or _NUMBER.fullmatch(row[index]))
        and _NUMBER.fullmatch(row[index + 1])
        and re.match(r"\D", row[index + 2])
        for row in rows
    )


def _enrolments(header: Line, rows: list[Line], keys: list[int], ids: list[int]) -> list[Enrolment]:
    whole = _find(header, "name", "fullname")[:1] or _find(header, "student")
    logins = _find(header, "sisloginid", "username") + ids
    split = _find(header, "lastname") + _find(header, "firstname")
    enrolments = []
    for row in rows:
        # In a bare list of usernames, "sum" is more likely a student than a row of totals.
        is_summary = (whole or split) and _SUMMARY_ROWS.issuperset(
            map(fold, _cells(row, ids + whole + split))
        )
        if (own := _cells(row, ids)) and not is_summary:
            last, _, first = ", ".join(_cells(row, whole or split)).partition(", ")
            names = [f"{first} {last}", f"{last} {first}", f"{last}, {first}"] if first else [last]
            username = _cells(row, logins)[0].lstrip("#")
            enrolments.append(Enrolment(row, _cells(row, keys), own, names, username))
    return enrolments


def _find(header: Line, *names: str) -> list[int]:
    return [i for i, cell in enumerate(header.cells) if re.sub(r"[\W_]", "", fold(cell)) in names]


def _matching(header: Line, pattern: str) -> list[tuple[int, re.Match[str]]]:
    tries = (re.fullmatch(pattern, cell, re.IGNORECASE) for cell in header.cells)
    return [(index, found) for index, found in enumerate(tries) if found]


def _cells(row: Line, columns: Sequence[int]) -> list[str]:
    return [" ".join(row[column].split()) for column in columns if row[column]]
