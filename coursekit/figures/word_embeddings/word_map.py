"""A map of many words, with room to read each one."""

import numpy as np
from gensim.models import KeyedVectors
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist
from sklearn.manifold import TSNE
from sklearn.preprocessing import minmax_scale

from coursekit.figures import MARKERS, colour, panels, show

_TOPICS = {
    "animals": (
        "cat dog horse cow sheep pig lion tiger wolf bear rabbit mouse eagle whale shark snake"
    ),
    "food": (
        "bread cheese butter rice soup meat chicken fish cake sugar milk tea coffee wine beer fruit"
    ),
    "places": (
        "france italy spain germany russia china japan india "
        "egypt brazil paris rome berlin london tokyo moscow"
    ),
    "family": (
        "mother father sister brother daughter son aunt uncle "
        "wife husband cousin baby child parents boy girl"
    ),
    "time": (
        "monday tuesday friday sunday january april july october "
        "summer winter morning evening night week month year"
    ),
    "music": (
        "piano violin guitar drum flute trumpet cello song "
        "melody rhythm opera jazz choir orchestra singer concert"
    ),
    "feelings": (
        "happy sad angry afraid proud ashamed nervous calm "
        "excited bored joy fear anger grief love hate"
    ),
    "transport": (
        "car bus truck train bicycle taxi boat ship "
        "ferry plane helicopter airport railway road engine wheel"
    ),
    "science": (
        "physics chemistry biology geology astronomy calculus algebra geometry "
        "atom molecule electron gene protein energy theory experiment"
    ),
}
_COLUMNS, _ROWS = 11, 30


def plot_word_map(embedding: KeyedVectors) -> None:
    """A t-SNE map, with each word moved to its own cell of a grid so that no labels overlap."""
    words = " ".join(_TOPICS.values()).split()
    positions = TSNE(metric="cosine", perplexity=30, random_state=0).fit_transform(embedding[words])
    across, up = np.meshgrid(np.linspace(0, 1, _COLUMNS), np.linspace(0, 1, _ROWS))
    cells = np.column_stack([across.ravel(), up.ravel()])
    _, chosen = linear_sum_assignment(cdist(minmax_scale(positions), cells, "sqeuclidean"))
    cell_of = dict(zip(words, cells[chosen]))
    figure, (ax,) = panels(size=(10.4, 6))
    for n, (topic, members) in enumerate(_TOPICS.items()):
        places = np.array([cell_of[word] for word in members.split()])
        ax.scatter(*places.T, s=24, color=colour(n), marker=MARKERS[n], label=topic)
    for word, place in cell_of.items():
        ax.annotate(word, place, (4, 0), textcoords="offset points", va="center", fontsize=9.5)
    ax.set(xlim=(-0.02, 1.09), ylim=(-0.03, 1.03), xticks=[], yticks=[])
    ax.spines[:].set_visible(True)
    figure.legend(loc="outside lower center", ncols=len(_TOPICS), handletextpad=0, columnspacing=1)
    show(
        figure,
        f"A map of {len(words)} words. The words of each of nine topics mostly lie together.",
    )
