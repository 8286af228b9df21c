"""One-vs-rest, one-vs-one, and the handwritten digits."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

from coursekit.figures import GREY, panels, points, show
from coursekit.figures.classifiers import (
    STANDARD_BILLS,
    Rule,
    draw_classes,
    draw_line,
    evaluate,
)
from coursekit.figures.style import shade_regions

LETTERS = ("A", "B", "C")
SPECIES = ("Adelie", "Chinstrap", "Gentoo")


def plot_one_against_rest(X: np.ndarray, classes: np.ndarray, W: np.ndarray, b: np.ndarray) -> None:
    figure, axes = panels(3, size=(9, 3.3), sharey=True)
    for j, ax in enumerate(axes):
        rest = " and ".join(letter for letter in LETTERS if letter != LETTERS[j])
        points(ax, X[classes != j], size=12)
        draw_classes(
            ax, X[classes == j], classes[classes == j], title=f"{LETTERS[j]} against {rest}"
        )
        draw_line(ax, (W[j], b[j]))
        ax.label_outer()
    show(
        figure,
        "Three panels show the same three classes. In each, a line separates one class from the rest.",
    )


def plot_claims(X: np.ndarray, classes: np.ndarray) -> None:
    model = OneVsRestClassifier(SVC(kernel="linear")).fit(X, classes)
    figure, (left, right) = panels(2, size=(9, 3.8), sharey=True)
    draw_classes(left, X, classes, title="How many scores are positive?")
    draw_classes(right, X, classes, LETTERS, title="Which score is highest?")
    grid = evaluate(left, lambda grid: (model.decision_function(grid) > 0).sum(axis=1), 200)
    shades = ["#DDDDDD", "white", "#E9C4DA"]
    left.contourf(*grid, [-0.5, 0.5, 1.5, 3.5], colors=shades, zorder=0)
    marks = [
        Patch(color=shades[0], label="none"),
        Patch(facecolor=shades[1], edgecolor=GREY, label="one"),
        Patch(color=shades[2], label="two"),
    ]
    left.legend(handles=marks, loc="upper left", bbox_to_anchor=(1, 1))
    for binary in model.estimators_:
        draw_line(left, (binary.coef_[0], binary.intercept_[0]), lw=1)
    _draw_regions(right, model.predict)
    right.label_outer()
    show(
        figure,
        "Three lines leave a triangle where no score is positive, and three areas where two are. "
        "Taking the highest score divides the whole plane into three regions.",
    )


def plot_species(X: np.ndarray, species: np.ndarray, rules: Mapping[str, Rule]) -> None:
    figure, axes = panels(len(rules), size=(9, 3.6), sharey=True)
    for ax, (name, rule) in zip(axes, rules.items()):
        names = SPECIES if ax is axes[-1] else ()
        draw_classes(ax, X, species, names, axes=STANDARD_BILLS, title=name, size=10)
        _draw_regions(ax, rule)
        ax.label_outer()
    show(figure, "Three species of penguin, in three decision regions with straight boundaries.")


def plot_digits(images: np.ndarray, labels: np.ndarray | None = None) -> None:
    figure, axes = panels(len(images), size=(9, 1.1))
    for j, (ax, image) in enumerate(zip(axes, images)):
        ax.imshow(image.reshape(8, 8), cmap="gray_r")
        ax.set_title("?" if labels is None else str(labels[j]))
        ax.set_axis_off()
    under = "question marks" if labels is None else "their labels"
    show(figure, f"A row of handwritten digits, each eight pixels square, under {under}.")


def _draw_regions(ax: Axes, rule: Rule) -> None:
    shade_regions(ax, evaluate(ax, rule, 220), 3, zorder=0)
