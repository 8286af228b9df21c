"""Every exercise's right answers pass, and its wrong ones get the message meant for them."""

import importlib
import inspect
import itertools
import pkgutil
import re

import nbformat
import pytest

from coursekit import figures
from coursekit.checks import judges, report
from coursekit.checks.causes.trials import is_right, outcome_of
from coursekit.checks.notebook import in_process
from coursekit.checks.suite import stored_suite
from coursekit.checks.verdict import assess
from grader.lesson import exercises, lesson_paths
from grader.release.guards import leaks
from solutions.checks.suites import build_suite, exercise_module, gallery, hidden_suite

LESSONS = {name: nbformat.read(path, 4) for name, path in lesson_paths().items()}
ALL = [(lesson, part.name) for lesson in LESSONS for part in exercises(LESSONS[lesson])]
QUESTIONS = [pair for pair in ALL if hasattr(exercise_module(pair[1]), "QUESTION")]
CODED = [pair for pair in ALL if pair not in QUESTIONS]


def answers():
    """A project's answers fit whole models, so only the first of each kind is tried at every commit."""
    for lesson, name in CODED:
        tried = set()
        for answer in gallery(name):
            can_wait = lesson.startswith("project") and answer.role.kind in tried
            marks = [pytest.mark.slow] if can_wait else []
            yield pytest.param(name, answer, id=f"{lesson}-{name}-{answer.__name__}", marks=marks)
            tried.add(answer.role.kind)


def both_verdicts(name, function):
    return [
        assess(suite, in_process(function)) for suite in (stored_suite(name), hidden_suite(name))
    ]


def solutions_of(lesson):
    """A namespace with the lesson's imports and its own answers, and none of its data."""
    cells, namespace = LESSONS[lesson].cells, {}
    imports = [cell for cell in cells if cell.cell_type == "code"][1]
    for cell in [imports, *(cells[part.answer] for part in exercises(LESSONS[lesson]))]:
        exec(cell.source, namespace)
    return namespace


@pytest.mark.parametrize(("name", "answer"), list(answers()))
def test_gallery_answer(name, answer):
    visible, hidden = both_verdicts(name, answer)
    text = report.as_text(visible)
    if answer.role.kind == "right":
        assert (visible.score, hidden.score) == (1, 1), text + report.as_text(hidden)
        return
    best = max(visible.score, hidden.score)
    assert best < 1 and best <= answer.role.at_most, text + report.as_text(hidden)
    # An outcome is measured on other rows in grading, so its partial credit may differ.
    assert visible.measured or visible.score == hidden.score, text + report.as_text(hidden)
    if answer.role.kind == "mistake":
        assert visible.mistake == answer.__name__.replace("_", " "), text
    else:
        assert answer.role.message in text


@pytest.mark.parametrize(("lesson", "name"), CODED)
def test_gallery_is_large_enough(lesson, name):
    kinds = [answer.role.kind for answer in gallery(name)]
    assert kinds.count("right") >= 2
    assert len(kinds) - kinds.count("right") >= 4


@pytest.mark.parametrize(("lesson", "name"), CODED)
def test_visible_checks_cover_every_kind_of_hidden_case(lesson, name):
    assert {c.edge for c in stored_suite(name).cases} == {c.edge for c in hidden_suite(name).cases}


@pytest.mark.parametrize(("lesson", "name"), CODED)
def test_empty_constant_and_memorised_answers_earn_nothing(lesson, name):
    honest = next(answer for answer in gallery(name) if answer.role.kind == "right")
    memory = {}

    def key(args):
        return re.sub(r"Generator\S* at \w+", "", repr(args))

    assess(
        stored_suite(name), in_process(lambda *args: memory.setdefault(key(args), honest(*args)))
    )
    first = next(iter(memory.values()))
    for cheat in [lambda *_: None, lambda *_: 0, lambda *_: [], lambda *_: first]:
        assert [verdict.score for verdict in both_verdicts(name, cheat)] == [0, 0]
    memorised = in_process(lambda *args: memory.get(key(args), first))
    assert assess(hidden_suite(name), memorised).score == 0


@pytest.mark.parametrize(("lesson", "name"), QUESTIONS)
def test_question_explains_each_wrong_reply(lesson, name):
    question = exercise_module(name).QUESTION
    for position, part in enumerate(question):
        assert part.wrong
        for reply in [*part.right, *part.wrong, "no idea"]:
            replies = [reply if n == position else p.right[0] for n, p in enumerate(question)]
            visible, hidden = both_verdicts(name, lambda replies=replies: replies)
            assert visible.score == hidden.score
            assert (visible.score == 1) == (reply in part.right)
            assert reply in part.right or visible.advice == part.wrong.get(reply, part.otherwise)


@pytest.mark.parametrize("lesson", LESSONS)
def test_solutions_work_on_top_of_any_right_earlier_answer(lesson):
    names = [name for owner, name in CODED if owner == lesson]
    for position, earlier in enumerate(names):
        for answer in (a for a in gallery(earlier) if a.role.kind == "right"):
            namespace = solutions_of(lesson)
            namespace[earlier] = answer
            for name in names[position + 1 :]:
                if earlier in names_used(namespace[name].__code__):
                    verdict = assess(hidden_suite(name), in_process(namespace[name]))
                    assert verdict.score == 1, f"with {answer.__name__}: {report.as_text(verdict)}"


def names_used(code):
    inner = (names_used(c) for c in code.co_consts if hasattr(c, "co_names"))
    return set(code.co_names).union(*inner)


@pytest.mark.parametrize("lesson", LESSONS)
def test_coursekit_holds_no_solution(lesson, coursekit_text):
    assert list(leaks(LESSONS[lesson], coursekit_text)) == []


def exercises_answered_by(function):
    """Those in which it earns points, with its arguments in any order."""
    parameters = inspect.signature(function).parameters.values()
    required = sum(p.default is p.empty for p in parameters)
    for _, name in CODED:
        suite = stored_suite(name)
        count = len(suite.parameters)
        if suite.measure or name == "discover_weekly" or not required <= count <= len(parameters):
            continue
        for order in itertools.islice(itertools.permutations(range(count)), 6):

            def answer(*args, order=order):
                return function(*(args[n] for n in order))

            ordinary = (case for case in suite.cases if not case.edge)
            passes = all(is_right(suite, case, outcome_of(answer, case)) for case in ordinary)
            # A figure may wrap a library's version, which the check then refuses.
            if passes and assess(suite, in_process(answer)).score:
                yield name


@pytest.mark.filterwarnings("ignore")
def test_no_function_of_the_figures_or_judges_is_a_working_answer():
    def cost(X, centroids, labels):
        return ((X - centroids[labels]) ** 2).sum()

    assert list(exercises_answered_by(cost)) == ["wcss"]
    modules = [
        importlib.import_module(found.name)
        for package in (figures, judges)
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    ]
    computing = {
        f"{module.__name__}.{name}": function
        for module in modules
        for name, function in inspect.getmembers(module, inspect.isfunction)
        if function.__module__ == module.__name__
        and re.search("ndarray|float|int|list|str", str(function.__annotations__.get("return")))
    }
    assert len(computing) > 20
    answered = {name: list(exercises_answered_by(function)) for name, function in computing.items()}
    assert {name: found for name, found in answered.items() if found} == {}


@pytest.mark.parametrize("cost", ["plain_distances", "absolute_differences"])
def test_kmeans_that_watches_another_cost_fails_on_ordinary_input(cost):
    answer = getattr(exercise_module("kmeans"), f"until_the_{cost}_stop_falling")
    assert [(v.score, v.edge) for v in both_verdicts("kmeans", answer)] == [(0, "")] * 2


@pytest.mark.slow
@pytest.mark.parametrize(("lesson", "name"), CODED)
def test_solution_passes_on_many_hidden_seeds(lesson, name):
    solution = in_process(solutions_of(lesson)[name])
    for seed in range(1, 21 if stored_suite(name).measure else 201):
        verdict = assess(build_suite(name, seed), solution)
        assert verdict.score == 1, f"seed {seed}: {report.as_text(verdict)}"


@pytest.mark.slow
@pytest.mark.parametrize(("lesson", "name"), CODED)
def test_gallery_is_told_apart_on_other_seeds(lesson, name):
    for seed in range(1, 6):
        suite = build_suite(name, seed)
        for answer in gallery(name):
            score = assess(suite, in_process(answer)).score
            # An outcome is measured on a sample, and another sample can cost one step of a tenth.
            least = 0.9 if suite.measure else 1
            is_fair = score >= least if answer.role.kind == "right" else score < 1
            assert is_fair, f"seed {seed}: {answer.__name__} earns {score}"
