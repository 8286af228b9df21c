"""A century of State of the Union messages, and a plain way to cut text into words."""

import re
from typing import TYPE_CHECKING

from coursekit.data import DATA_DIR

if TYPE_CHECKING:  # Some checks only split words, and pandas is slow to import.
    import pandas as pd

_SENTENCE_END = re.compile(r"""[.!?]["')\]]*\s|\n\s*\n""")
# The full stops of "Mr." and "U.S." seldom end a sentence.
_ABBREVIATION = re.compile(r"\b(?<!['’])(mrs?|ms|dr|st|jr|[a-z])\.(?=\s)")
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")


def load_speeches() -> "pd.DataFrame":
    """The 104 messages of 1901-2000, by year, with the columns `year`, `president` and `text`."""
    import pandas as pd

    speeches = pd.read_csv(DATA_DIR / "sotu_1901_2000.csv.gz")
    return speeches.rename(columns={"president_full": "president"})[["year", "president", "text"]]


def split_words(text: str) -> list[str]:
    """The words of a text, in lower case. Numbers and punctuation go; "don't" stays whole."""
    return _WORD.findall(text.lower().replace("’", "'"))


def split_sentences(text: str) -> list[list[str]]:
    """The sentences of a text, each a list of lower-case words, as word2vec wants them."""
    sentences = _SENTENCE_END.split(_ABBREVIATION.sub(r"\1", text.lower()))
    return [words for sentence in sentences if (words := split_words(sentence))]
