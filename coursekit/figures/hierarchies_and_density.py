"""Figures of the lesson on hierarchies and density. Libraries compute what the student does not."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise, product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Circle
from numpy.typing import ArrayLike
from scipy.cluster import hierarchy
from sklearn.cluster import DBSCAN
from sklearn.neighbors import NearestNeighbors

from coursekit.figures import GREY, INK, colour, panels, points, show, slider

MAP = ("metres east", "metres north")
PALE = "#BFC4CB"


def plot_maps(
    X: np.ndarray, clusterings: Mapping[str, ArrayLike | None], alt: str, ringed: Sequence[int] = ()
) -> None:
    columns = len(clusterings)
    figure, axes = panels(
        columns, size=(min(9, 5.6 * columns), (3.8, 3.2, 2.4)[columns - 1]), sharey=True
    )
    for ax, (name, labels) in zip(axes, clusterings.items()):
        points(ax, X, labels, axes=MAP, title=name, size=18)
        ax.scatter(*X[list(ringed)].T, s=130, facecolors="none", edgecolors=INK)
        ax.label_outer()
    show(figure, alt)


def plot_linkages(A: np.ndarray, B: np.ndarray) -> None:
    pairs = sorted(product(A, B), key=lambda pair: math.dist(*pair))
    lines = {
        "Single: the closest pair": pairs[:1],
        "Complete: the farthest pair": pairs[-1:],
        "Average: all the pairs": pairs,
    }
    figure, axes = panels(3, size=(9, 2.3), sharey=True)
    for ax, (title, used) in zip(axes, lines.items()):
        for pair in used:
            ax.plot(*np.array(pair).T, color=INK, linewidth=0.8, zorder=0)
        points(
            ax,
            np.vstack([A, B]),
            np.repeat(["cluster A", "cluster B"], [len(A), len(B)]),
            axes=MAP,
            title=title,
            size=60,
        )
        ax.margins(0.1, 0.3)
        ax.label_outer()
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=2)
    show(figure, "Two clusters, joined by their shortest line, their longest, and all their lines.")


def explore_merges(X: np.ndarray, method: str, start: int) -> None:
    merges, n = hierarchy.linkage(X, method), len(X)
    heights = np.concatenate([[0], merges[:, 2], [1.1 * merges[-1, 2]]])

    def draw(count: int) -> None:
        figure, (ground, tree) = panels(2, size=(9, 3.5))
        cut = heights[count : count + 2].mean()
        labels = hierarchy.fcluster(merges, cut, "distance")
        # A cluster takes the colour of its first house, so that colours last from frame to frame.
        firsts = (labels[:, None] == labels).argmax(axis=1)
        points(ground, X, firsts, axes=MAP, title=f"Clusters left: {n - count}", size=70)
        for i, house in enumerate(X):
            ground.annotate(str(i), house, (6, 5), textcoords="offset points")
        ground.margins(0.12)
        _tree(tree, merges, firsts, "height (metres)")
        tree.axhline(cut, color=GREY, linestyle="--")
        tree.set(title=f"The dendrogram, {method} linkage", xlabel="house", ylim=(0, heights[-1]))
        show(figure, f"Houses after {count} merges, beside their dendrogram with a horizontal cut.")

    slider(draw, "merges", range(n), start)


def plot_dendrograms(trees: Mapping[str, ArrayLike]) -> None:
    figure, axes = panels(len(trees), sharey=True)
    for ax, (name, merges) in zip(axes, trees.items()):
        _tree(ax, np.asarray(merges, dtype=float), None, "height (metres)")
        ax.set(title=name, xlabel="house")
        ax.label_outer()
    show(figure, "Dendrograms of the same houses: lowest for single linkage, tallest for complete.")


def plot_roles(X: np.ndarray, eps: float, min_samples: int) -> None:
    model = DBSCAN(eps, min_samples=min_samples).fit(X)
    core = np.isin(np.arange(len(X)), model.core_sample_indices_)
    figure, (ax,) = panels(size=(7, 3.6))
    for house in X[core]:
        ax.add_patch(Circle(house, eps, facecolor=colour(0), edgecolor=colour(0), alpha=0.1))
    neighbourhoods = NearestNeighbors(radius=eps).fit(X).radius_neighbors(X)[1]
    for house, neighbourhood in zip(X, neighbourhoods):
        ax.annotate(str(len(neighbourhood)), house, (5, 5), textcoords="offset points")
    ax.scatter(*X[core].T, color=colour(0), s=45, label="core")
    ax.scatter(
        *X[~core & (model.labels_ >= 0)].T, color=colour(1), marker="s", s=45, label="border"
    )
    ax.scatter(*X[model.labels_ < 0].T, color=GREY, marker="x", s=45, label="noise")
    ax.set(xlabel=MAP[0], ylabel=MAP[1], aspect="equal")
    ax.set_title(f"eps = {eps}, min_samples = {min_samples}")
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    show(figure, "Core points with their circles, border points inside those, and noise outside.")


def plot_core(X: np.ndarray, core: ArrayLike) -> None:
    figure, (ax,) = panels(size=(6.6, 3.8))
    core = np.asarray(core, dtype=bool)
    ax.scatter(*X[core].T, color=colour(0), s=14, linewidths=0, label="core")
    ax.scatter(*X[~core].T, facecolors="none", edgecolors=GREY, s=18, label="not core")
    ax.set(xlabel=MAP[0], ylabel=MAP[1], aspect="equal")
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    show(figure, "The valley. Nearly all village houses are core points, and most farms are not.")


def explore_eps(
    X: np.ndarray, run: Callable[[int], ArrayLike], values: Sequence[int], start: int
) -> None:
    def draw(eps: int) -> None:
        labels = np.asarray(run(eps), dtype=int)
        title = f"eps = {eps} m. Clusters: {labels.max() + 1}. Noise points: {(labels < 0).sum()}"
        figure, (ax,) = panels(size=(6.4, 4.2))
        points(ax, X, labels, axes=MAP, title=title, size=16)
        ax.add_patch(Circle((1290, 690), eps, fill=False, color=INK, linestyle="--"))
        ax.text(1290, 690, "eps", ha="center", va="center", fontsize=8)
        ax.set(xlim=(0, 1450), ylim=(50, 1000))
        show(figure, f"DBSCAN's clusters in the valley, with noise as grey crosses. {title}.")

    slider(draw, "eps", values, start)


def plot_eps_needed(
    X: np.ndarray, min_samples: int, eps: float, kinds: Sequence[str] | None = None
) -> None:
    """The k-distance plot. `kinds` names the kind of each house, for the legend."""
    needed = NearestNeighbors(n_neighbors=min_samples).fit(X).kneighbors(X)[0][:, -1]
    ranks = np.argsort(np.argsort(needed))
    figure, (ax,) = panels(size=(6.4, 3.4))
    axes = ("houses, sorted by k-distance", f"k-distance for k = {min_samples - 1} (metres)")
    points(ax, np.column_stack([ranks, needed]), kinds, axes=axes, equal=False, size=12)
    ax.axhline(eps, color=GREY, linestyle="--", label=f"eps = {eps} m")
    ax.set(ylim=(0, None))
    ax.legend(markerscale=1.6)
    show(figure, f"A curve that stays low for most houses, and turns steeply up near {eps} metres.")


def plot_reachability() -> None:
    """Point j, at the origin, with its three nearest neighbours and one point further away."""
    others = np.array([[0.4, -0.2], [-0.5, 0.5], [-0.6, -0.8], [1.75, 0.45]])
    cases = {
        "$i$ is inside the circle:\nreach$(i, j)$ is the radius $r_j$": (
            others[0],
            others[0] / math.hypot(*others[0]),
        ),
        "$i$ is outside the circle:\nreach$(i, j)$ is the ordinary distance": (
            others[3],
            others[3],
        ),
    }
    figure, axes = panels(2, size=(8, 3.2))
    for ax, (title, (point, end)) in zip(axes, cases.items()):
        ax.add_patch(Circle((0, 0), 1, color=colour(0), alpha=0.12))
        ax.scatter(*others.T, color=GREY, s=40)
        ax.plot(*np.array([[0, 0], others[2]]).T, color=colour(0), linestyle="--", zorder=0)
        ax.text(-0.24, -0.55, "$r_j$", color=colour(0), fontsize=13)
        ax.plot(*np.array([[0, 0], end]).T, color=colour(5), linewidth=3, zorder=1)
        ax.text(end[0] + 0.06, end[1] - 0.24, "reach$(i, j)$", color=colour(5))
        for name, place in {"$i$": point, "$j$": (0, 0)}.items():
            ax.scatter(*place, color=INK, s=50, zorder=2)
            ax.annotate(name, place, (-3, 9), textcoords="offset points", fontsize=13)
        ax.set(title=title, aspect="equal", xlim=(-1.1, 2.5), ylim=(-1.1, 1.1))
        ax.set_axis_off()
    figure.supxlabel("The circle around $j$ reaches its $m = 3$ nearest neighbours.", fontsize=10)
    show(
        figure,
        "A circle around point j. From a point inside it, the reachability distance is "
        "the circle's radius. From a point outside it, it is the ordinary distance to j.",
    )


def plot_scores(X: np.ndarray, scores: Mapping[str, np.ndarray]) -> None:
    """Each point's ring has a radius in proportion to its score."""
    figure, axes = panels(len(scores), size=(9, 2.9), sharey=True)
    for ax, (name, values) in zip(axes, scores.items()):
        points(ax, X, axes=MAP, title=f"{name} (lone house: {values[-1]:.1f})", size=6)
        sizes = 260 * (values / values.max()) ** 2
        ax.scatter(*X.T, s=sizes, facecolors="none", edgecolors=colour(0), linewidths=0.7)
        ax.scatter(*X[-1], s=sizes[-1], facecolors="none", edgecolors=colour(5), linewidths=2)
        ax.margins(0.08)
        ax.label_outer()
    show(
        figure,
        "Rings sized by outlier score. By distance the country houses have the largest; "
        "by local outlier factor the house just outside the town has.",
    )


def plot_odd_penguins(penguins: Any, scores: np.ndarray, count: int) -> None:
    figure, axes = panels(2, size=(9, 3.7))
    columns = {"bill_length_mm": "bill length (mm)", "bill_depth_mm": "bill depth (mm)"}
    for ax, (column, name) in zip(axes, columns.items()):
        X = penguins[["flipper_length_mm", column]].to_numpy()
        points(ax, X, penguins["species"], axes=("flipper length (mm)", name), equal=False, size=12)
        for rank, i in enumerate(np.argsort(-scores)[:count], 1):
            ax.scatter(*X[i], s=130, facecolors="none", edgecolors=INK)
            ax.annotate(str(rank), X[i], (8, 2), textcoords="offset points", weight="bold")
        ax.margins(0.07)
    axes[-1].legend(loc="upper left", bbox_to_anchor=(1, 1), handletextpad=0.1)
    show(figure, "Penguins by bill and flipper, with the highest outlier scores ringed and ranked.")


def plot_penguin_tree(merges: np.ndarray, species: Any, cuts: Sequence[float] = ()) -> None:
    figure, (tree, strip) = panels(1, 2, size=(9, 4), height_ratios=[4, 1], sharex=True)
    order = _tree(tree, merges, None, r"height, $\sqrt{2 \Delta J}$")
    for cut in cuts:
        tree.axhline(cut, color=GREY, linestyle="--", linewidth=0.8)
    names, rows = np.unique(np.asarray(species)[order], return_inverse=True)
    strip.scatter(np.arange(len(rows)), rows, c=[colour(row) for row in rows], marker="|")
    strip.set_yticks(range(len(names)), names)
    strip.set(xticks=[], xlabel="penguins, in the order of the tree", ylim=(-0.6, len(names) - 0.4))
    show(
        figure,
        "Ward's dendrogram of the penguins. One main branch holds the Gentoos; "
        "the other divides into Adelies and most of the Chinstraps.",
    )


def _tree(ax: Axes, merges: np.ndarray, groups: np.ndarray | None, label: str) -> np.ndarray:
    """Draw a dendrogram, coloured where a branch lies within one group. Returns the leaf order."""
    order = hierarchy.leaves_list(merges)
    tips = [(float(place), 0.0) for place in np.argsort(order)]
    inks = [INK] * len(order) if groups is None else [colour(group) for group in groups]
    segments: list[ArrayLike] = []
    colours = []
    for a, b, height, _ in merges:
        (left, low), (right, high) = tips[int(a)], tips[int(b)]
        inks.append(inks[int(a)] if inks[int(a)] == inks[int(b)] else PALE)
        tips.append(((left + right) / 2, height))
        segments += pairwise([(left, low), (left, height), (right, height), (right, high)])
        colours += [inks[int(a)], inks[-1], inks[int(b)]]
    width = 1.6 if len(order) <= 20 else 0.7
    branches = LineCollection(segments, colors=colours, linewidths=width, capstyle="projecting")
    branches.sticky_edges.y.append(0)
    ax.add_collection(branches)
    ax.autoscale_view()
    if len(order) <= 20:
        ax.set_xticks(range(len(order)), [str(i) for i in order])
    ax.set_ylabel(label)
    return order
