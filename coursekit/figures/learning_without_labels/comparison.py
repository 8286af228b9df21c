"""Comparing clusterings: with each other, and with the species."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from sklearn.cluster import DBSCAN, AgglomerativeClustering, KMeans
from sklearn.datasets import make_blobs, make_moons
from sklearn.mixture import GaussianMixture
from sklearn.preprocessing import scale

from coursekit.figures import GREY, panels, points, show


def plot_gallery() -> None:
    rng = np.random.default_rng(0)
    blobs = make_blobs(300, centers=[[0, 0], [4, 0], [2, 3.5]], random_state=1)[0]
    stripes = make_blobs(300, centers=[[0, -1], [0, 0], [0, 1]], cluster_std=0.12, random_state=0)
    shapes = {
        "Touching blobs": (blobs, 3),
        "Crescents": (make_moons(300, noise=0.06, random_state=0)[0], 2),
        "Stripes": (stripes[0] @ [[8, 8], [-0.7, 0.7]], 3),
        "No groups": (rng.random((300, 2)), 3),
    }
    methods: dict[str, Callable[[int], Any]] = {
        "k-means": lambda k: KMeans(k, n_init=5, random_state=0),
        "Hierarchical": lambda k: AgglomerativeClustering(k),
        "DBSCAN": lambda k: DBSCAN(eps=0.36),
        "Mixture, by EM": lambda k: GaussianMixture(
            k, n_init=12, init_params="random_from_data", random_state=0
        ),
    }
    figure, axes = panels(4, 4, size=(8.4, 6.2))
    for row, (shape, (X, k)) in enumerate(shapes.items()):
        Z = scale(X)
        for column, (method, make) in enumerate(methods.items()):
            ax, names = axes[4 * row + column], ("", "" if column else shape)
            points(ax, Z, make(k).fit_predict(Z), axes=names, title="" if row else method, size=9)
            ax.set(xticks=[], yticks=[], adjustable="datalim")
    show(
        figure,
        "Four clustering methods on four data sets. Only DBSCAN follows the crescents, but it "
        "merges touching blobs. It and the mixture find the three stripes. Three methods divide "
        "data that has no groups.",
    )


def plot_scores(scores: Mapping[str, Mapping[str, float]]) -> None:
    """A panel for each index, with a bar for each grouping."""
    figure, axes = panels(len(scores), size=(8.4, 2.6), sharey=True)
    for ax, (index, values) in zip(axes, scores.items()):
        bars = ax.barh(list(values), list(values.values()))
        ax.bar_label(bars, [f"{round(value, 2) + 0.0:.2f}" for value in values.values()], padding=3)
        ax.axvline(0, color=GREY, linewidth=0.8)
        ax.set(xlabel="agreement with the species", title=index, xlim=(-0.15, 1.05))
    axes[0].invert_yaxis()
    show(figure, "Random guesses get a Rand index above one half, and an adjusted index near 0.")
