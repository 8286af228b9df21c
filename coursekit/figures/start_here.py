"""Figures of the first lesson: the course's map, diagrams of arrays, and penguins' bills."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import FancyBboxPatch, Rectangle
from numpy.typing import ArrayLike
from sklearn.neighbors import NearestCentroid

from coursekit.checks import report
from coursekit.checks.notebook import in_process
from coursekit.checks.suite import stored_suite
from coursekit.checks.verdict import assess
from coursekit.figures import GREY, INK, centres, colour, panels, points, show, slider
from coursekit.figures.style import shade_regions

BILL = ("bill length (mm)", "bill depth (mm)")
_PARTS = {
    "Tools": ["0\nStart here"],
    "With labels\nWhich class is it?": [
        "1\nSVMs:\nmargins",
        "2\nSVMs:\nkernels",
        "Project 1\nA classifier",
    ],
    "Without labels\nWhat are the groups?": [
        "3\nLearning\nwithout labels",
        "4\nk-means",
        "5\nChoosing k",
        "6\nHierarchies\nand density",
        "7\nMixtures",
        "Project 2\nClustering",
    ],
    "New features\nWhat is similar?": ["8\nWord\nembeddings", "9\nword2vec", "10\nPCA"],
    "Applications\nWhat should we offer?": [
        "11\nA weekly\nplaylist",
        "Project 3\nRecommender",
        "12\nSentence\nembeddings",
        "Project 4\nSearch",
    ],
}


def show_example_report(attempt: Callable[[np.ndarray], np.ndarray]) -> None:
    """Exercise 1's real report, framed and renamed so that nobody takes it for their own."""
    suite = stored_suite("centre_columns")
    assert suite is not None
    verdict = replace(assess(suite, in_process(attempt)), name=attempt.__name__)
    caption = "An example of a report. This is not your work, and it is not graded."
    html = (
        '<div style="border:2px dashed grey;padding:.6em .9em">'
        f'<div style="margin-bottom:.6em"><b>{caption}</b></div>{report.as_html(verdict)}</div>'
    )
    display({"text/plain": f"{caption}\n{report.as_text(verdict)}", "text/html": html}, raw=True)


def plot_map() -> None:
    figure, (ax,) = panels(size=(9.6, 4.4))
    spoken = []
    for row, (part, lessons) in enumerate(_PARTS.items()):
        name, _, question = part.partition("\n")
        ax.text(-2.85, -row + 0.12 * bool(question), name, weight="bold", va="center")
        ax.text(-2.85, -row - 0.14, question, va="center")
        spoken.append(f"{name}: {', '.join(lessons)}.".replace("\n", " "))
        for column, lesson in enumerate(lessons):
            x, edge = 1.6 * column, colour(row)
            number, _, title = lesson.partition("\n")
            fill = to_rgba(edge, 0.15) if number.isdigit() else "white"
            box = FancyBboxPatch(
                (x - 0.6, -row - 0.33), 1.2, 0.66, "round,pad=0.06", fc=fill, ec=edge
            )
            ax.add_patch(box)
            ax.text(x, -row + 0.23, number, ha="center", va="center", weight="bold")
            ax.text(x, -row - 0.11, title, ha="center", va="center", size=8.5, linespacing=1.15)
            if column:
                _arrow(ax, (x - 0.94, -row), (x - 0.66, -row))
    ax.set(xlim=(-2.9, 8.75), ylim=(-4.5, 0.5))
    ax.set_axis_off()
    show(figure, "A map of the lessons and projects, in five parts. " + " ".join(spoken))


def plot_stranger(X: np.ndarray, species: np.ndarray, stranger: np.ndarray) -> None:
    figure, (ax,) = panels(size=(8, 3.3))
    points(ax, X, species, axes=BILL)
    _stranger(ax, stranger)
    show(
        figure,
        "Three species of penguin by bill length and depth, and a star for the unknown bird.",
    )


def plot_axes() -> None:
    matrix = np.array([[1, 10], [2, 20], [6, 30]])
    figure, (down, across) = panels(2, size=(7, 2.6))
    for ax, axis in [(down, 0), (across, 1)]:
        _grid(ax, matrix, 0, 0, 0)
        ax.set(xlim=(-1, 5), ylim=(-5.1, 0.2), aspect="equal")
        ax.set_title(f"sum(axis={axis}): shape {matrix.sum(axis=axis).shape}")
        ax.set_axis_off()
    _grid(down, matrix.sum(axis=0)[None], 0, -4, 1)
    _grid(across, matrix.sum(axis=1)[:, None], 3, 0, 1)
    for column in range(2):
        _arrow(down, (column + 0.5, -3.1), (column + 0.5, -3.9))
    for row in range(3):
        _arrow(across, (2.1, -row - 0.5), (2.9, -row - 0.5))
    show(
        figure,
        "A matrix of 3 rows and 2 columns. Axis 0 sums down the rows and leaves 2 numbers; "
        "axis 1 sums across the columns and leaves 3.",
    )


def plot_centred(X: np.ndarray, centred: ArrayLike) -> None:
    figure, (ax,) = panels(size=(8, 3))
    points(ax, np.vstack([X, centred]), np.repeat(["as measured", "centred"], len(X)), size=6)
    ax.axhline(0, color=GREY, linewidth=0.8)
    ax.axvline(0, color=GREY, linewidth=0.8)
    ax.set(xlabel=BILL[0], ylabel=BILL[1])
    ax.legend(loc="upper center", markerscale=2)
    show(figure, "The cloud of penguins, and a copy of the same shape moved onto the origin.")


def plot_broadcasting(a: np.ndarray, b: np.ndarray) -> None:
    n, m = len(a), len(b)
    figure, (ax,) = panels(size=(7, 2.3))
    _grid(ax, np.tile(a[:, None], m), 0, 0, 0, faint=True)
    _grid(ax, a[:, None], 0, 0, 0)
    _grid(ax, np.tile(b, (n, 1)), m + 2, 0, 2, faint=True)
    _grid(ax, b[None], m + 2, 0, 2)
    _grid(ax, a[:, None] - b, 2 * m + 4, 0, 1)
    titles = [f"a[:, None]\nshape {(n, 1)}", f"b\nshape {(m,)}", f"result\nshape {(n, m)}"]
    for position, (title, sign) in enumerate(zip(titles, ["−", "=", ""])):
        ax.text(position * (m + 2) + m / 2, 0.2, title, ha="center", va="bottom")
        ax.text(position * (m + 2) + m + 1, -n / 2, sign, ha="center", va="center", size=18)
    ax.set(xlim=(-0.5, 3 * m + 4.5), ylim=(-n - 0.1, 1.2), aspect="equal")
    ax.set_axis_off()
    show(figure, "A column is repeated sideways and a row downwards, giving every difference.")


def explore_bill_length(X: np.ndarray, species: np.ndarray, bird: np.ndarray) -> None:
    """A slider over one bird's bill length, with a line from the bird to each species' mean."""
    rule = NearestCentroid().fit(X, species)

    def draw(length: float) -> None:
        figure, (ax,) = panels(size=(8, 3.3))
        moved = np.array([length, bird[1]])
        (predicted,) = rule.predict([moved])
        points(ax, X, species, axes=BILL, title=f"Prediction: {predicted}", size=8)
        for name, mean in zip(rule.classes_, rule.centroids_):
            ax.plot(*np.transpose([moved, mean]), "-" if name == predicted else ":", color=INK)
        centres(ax, rule.centroids_, size=110)
        _stranger(ax, moved)
        show(figure, f"With a bill of {length} mm, the bird is nearest to the {predicted} mean.")

    slider(draw, "bill length (mm)", list(bird[0] + np.arange(-8, 5, 2)), bird[0])


def plot_nearest_mean(X: np.ndarray, species: np.ndarray, stranger: np.ndarray) -> None:
    groups = np.unique(species, return_inverse=True)[1]
    rule = NearestCentroid().fit(X, groups)
    length, depth = np.meshgrid(*np.linspace(X.min(axis=0) - 1, X.max(axis=0) + 1, 400).T)
    regions = rule.predict(np.column_stack([length.ravel(), depth.ravel()])).reshape(length.shape)
    missed = X[rule.predict(X) != groups]
    figure, (ax,) = panels(size=(8, 3.4))
    shade_regions(ax, (length, depth, regions), 3, alpha=0.13)
    title = f"The nearest mean is right for {len(X) - len(missed)} of {len(X)} penguins"
    points(ax, X, species, axes=BILL, title=title)
    ax.scatter(*missed.T, s=60, facecolors="none", edgecolors=INK, linewidths=0.7, label="wrong")
    centres(ax, rule.centroids_)
    _stranger(ax, stranger)
    show(
        figure,
        "Straight boundaries divide the plane among the three species' means. The penguins on the "
        "wrong side, ringed, are mostly at the ends of the sloping Gentoo and Chinstrap groups.",
    )


def _stranger(ax: Axes, stranger: np.ndarray) -> None:
    ax.scatter(
        stranger[0],
        stranger[1],
        zorder=6,
        s=220,
        marker="*",
        color=INK,
        edgecolors="white",
        label="unknown bird",
    )
    ax.legend(loc="center left", bbox_to_anchor=(1, 0.5), handletextpad=0.2)


def _grid(
    ax: Axes, values: np.ndarray, left: float, top: float, group: int, faint: bool = False
) -> None:
    fill = "white" if faint else to_rgba(colour(group), 0.25)
    for (row, column), value in np.ndenumerate(values):
        x, y = left + column, top - row - 1
        ax.add_patch(Rectangle((x, y), 1, 1, fc=fill, ec=GREY, ls=":" if faint else "-"))
        ax.text(x + 0.5, y + 0.5, str(value), ha="center", va="center", c=GREY if faint else INK)


def _arrow(ax: Axes, start: Sequence[float], end: Sequence[float]) -> None:
    ax.annotate(
        "", (end[0], end[1]), (start[0], start[1]), arrowprops={"arrowstyle": "->", "color": INK}
    )
