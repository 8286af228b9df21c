"""Colours, markers, axes and scatter plots."""

from collections.abc import Sequence
from typing import Any

import matplotlib as mpl
import numpy as np
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from coursekit.figures.display import show

# The first six are Okabe and Ito's, which stay distinct under the common kinds of colour blindness.
COLOURS = [
    "#0072B2",
    "#E69F00",
    "#009E73",
    "#CC79A7",
    "#56B4E9",
    "#D55E00",
    "#8C7B00",
    "#444444",
    "#7B4FA3",
]
MARKERS = ["o", "s", "^", "D", "v", "P", "<", "h", ">"]
GREY, INK = "#8A8F98", "#1B1F24"
FEATURES = ("feature 1", "feature 2")

mpl.rcParams.update(
    {
        "axes.edgecolor": GREY,
        "axes.prop_cycle": cycler(color=COLOURS),
        "axes.spines.right": False,
        "axes.spines.top": False,
        "axes.titlesize": 11,
        "figure.facecolor": "white",
        "font.size": 10,
        "legend.fontsize": 9,
        "legend.frameon": False,
        "xtick.labelsize": 9,
        "ytick.labelsize": 9,
    }
)


def colour(group: int) -> str:
    return COLOURS[group % len(COLOURS)]


def panels(
    columns: int = 1, rows: int = 1, size: tuple[float, float] | None = None, **options: Any
) -> tuple[Figure, list[Any]]:
    """A figure and its axes as a flat list. `size` is the whole figure's, in inches."""
    if size is None:
        size = (
            (5.6, 4.0) if columns == 1 else (min(4.2 * columns, 9.0), 3.6 if columns == 2 else 2.9)
        )
        size = (size[0], size[1] * rows)
    figure = Figure(figsize=size, layout="compressed")
    return figure, list(figure.subplots(rows, columns, squeeze=False, **options).flat)


def points(
    ax: Axes,
    X: ArrayLike,
    labels: ArrayLike | None = None,
    *,
    axes: Sequence[str] = FEATURES,
    title: str = "",
    legend: bool = False,
    equal: bool = True,
    size: float = 18,
) -> None:
    """Scatter 2-D points: grey without labels, else a colour and a marker for each label.

    Labels are whole numbers, with -1 for noise, or names.
    """
    X = np.asarray(X)
    if labels is None:
        ax.scatter(X[:, 0], X[:, 1], s=size, color=GREY, linewidths=0, alpha=0.85)
    else:
        labels = np.asarray(labels)
        named = labels.dtype.kind not in "biuf"
        for position, label in enumerate(np.unique(labels)):
            group = position if named else int(label)
            look: dict[str, Any] = {"color": GREY, "marker": "x", "linewidths": 0.8}
            if group >= 0:
                look = {
                    "color": colour(group),
                    "marker": MARKERS[group % len(MARKERS)],
                    "linewidths": 0,
                }
            name = label if named else "noise" if group < 0 else f"cluster {group}"
            ax.scatter(
                X[labels == label, 0], X[labels == label, 1], s=size, alpha=0.85, label=name, **look
            )
    ax.set(xlabel=axes[0], ylabel=axes[1], title=title)
    if equal:
        ax.set_aspect("equal")
    if legend:
        ax.legend(handletextpad=0.1, markerscale=1.4)


def centres(ax: Axes, positions: ArrayLike, size: float = 170) -> None:
    """Mark centroids with large outlined crosses, each in its cluster's colour."""
    positions = np.asarray(positions)
    colours = [colour(group) for group in range(len(positions))]
    ax.scatter(
        positions[:, 0],
        positions[:, 1],
        s=size,
        c=colours,
        marker="X",
        edgecolors=INK,
        linewidths=1.2,
        zorder=5,
    )


def shade_regions(
    ax: Axes, grid: Sequence[np.ndarray], count: int, alpha: float = 0.15, **layer: Any
) -> None:
    """Shade and outline `count` regions. `grid` holds the two coordinates, and each place's group."""
    across, up, groups = grid
    shades = ListedColormap([colour(group) for group in range(count)])
    ax.pcolormesh(across, up, groups, cmap=shades, vmin=0, vmax=count - 1, alpha=alpha, **layer)
    for group in np.unique(groups):
        ax.contour(across, up, groups == group, [0.5], colors=GREY, linewidths=0.8, **layer)


def scatter(
    X: ArrayLike,
    labels: ArrayLike | None = None,
    centroids: ArrayLike | None = None,
    *,
    alt: str,
    **options: Any,
) -> None:
    """Show one scatter plot. `alt` describes it for readers who cannot see it."""
    figure, (ax,) = panels()
    points(ax, X, labels, **options)
    if centroids is not None:
        centres(ax, centroids)
    show(figure, alt)
