"""The objective J, and the two steps that lower it."""

from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import ArrayLike

from coursekit.figures import GREY, centres, panels, points, show
from coursekit.figures.kmeans.drawing import ROOM, Result, as_arrays, draw_clustering, draw_spokes
from coursekit.figures.style import shade_regions


def plot_spokes(X: np.ndarray, groupings: Mapping[str, Result], wcss: Callable[..., float]) -> None:
    """Each point joined to its centroid, under the J that the student's `wcss` gives."""
    figure, axes = panels(len(groupings), sharey=True)
    for ax, (name, result) in zip(axes, groupings.items()):
        labels, centroids = as_arrays(result)
        draw_spokes(ax, X, labels, centroids)
        draw_clustering(ax, X, result, f"{name}: J = {wcss(X, labels, centroids):.0f}", ROOM)
        ax.label_outer()
    show(
        figure,
        "Groupings of the guests, with a line from each guest to their centroid. Longer lines"
        " give a larger J.",
    )


def plot_territories(
    X: np.ndarray, centroids: np.ndarray, assign: Callable[..., ArrayLike]
) -> None:
    figure, (ax,) = panels()
    east, north = np.meshgrid(*np.linspace(X.min(axis=0) - 0.7, X.max(axis=0) + 0.7, 300).T)
    floor = np.reshape(
        assign(np.column_stack([east.ravel(), north.ravel()]), centroids), east.shape
    )
    shade_regions(ax, (east, north, floor), len(centroids))
    draw_clustering(ax, X, (assign(X, centroids), centroids), "Each centroid's Voronoi cell", ROOM)
    show(
        figure,
        "The floor divided into three Voronoi cells by straight boundaries.",
    )


def plot_best_centre(cluster: np.ndarray) -> None:
    figure, (ax,) = panels()
    east, north = np.meshgrid(*np.linspace(cluster.min(axis=0) - 1, cluster.max(axis=0) + 1, 60).T)
    spread = sum((east - x) ** 2 + (north - y) ** 2 for x, y in cluster)
    ax.clabel(ax.contour(east, north, spread, 8, colors=GREY, linewidths=0.8), fontsize=8)
    points(
        ax,
        cluster,
        np.zeros(len(cluster)),
        axes=ROOM,
        title="One cluster's J, for each position of its centroid",
        size=45,
    )
    centres(ax, [cluster.mean(axis=0)])
    show(figure, "Contours of one cluster's J: concentric circles around the mean of its points.")
