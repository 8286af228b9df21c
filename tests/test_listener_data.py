"""The capstone's simulated listeners, and its reader for a student's own pairs."""

import gzip
import json
import tracemalloc

import numpy as np
import pytest
from project import ROOT
from test_galleries import solutions_of

from coursekit.data.listeners import hold_one_out, load_paragraph_words, simulate_listeners
from coursekit.data.pairs import PairsError, read_pairs

DEEZER = ROOT.parent / "shared" / "data" / "test-only" / "deezer_RO_genres.json.gz"
BODY = 'Zoë,Café\nZoë,"Hello, Goodbye"\nNA,Café\nNA,007\n'
PLAIN = "listener,item\n" + BODY
PAIRS = {"Zoë": ["Café", "Hello, Goodbye"], "NA": ["Café", "007"]}


def divided_by(separator):
    return PLAIN.replace(",", separator).replace(f"{separator} ", ", ")


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "plays.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_pairs(path, **options)

    return read


@pytest.mark.parametrize(
    "content",
    [
        *(PLAIN.encode(encoding) for encoding in ["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
        *(divided_by(separator) for separator in ";\t|"),
        *(PLAIN.replace("\n", end) for end in ["\r\n", "\r", "\n\n", ",,\n", "\n,\n"]),
        "sep=;\n" + divided_by(";").replace('"', ""),
        BODY,
        "My plays\n\n" + BODY,
        "My plays,\nSaved by Ada, in March\n\n" + PLAIN,
        PLAIN + PLAIN,
        PLAIN + " Zoë , Cafe\u0301\n",
        'Track Name,Artist,User ID\nCafé,A,Zoë\n"Hello, Goodbye",B,Zoë\nCafé,A,NA\n007,,NA',
        ',user,song\n0,Zoë,Café\n1,Zoë,"Hello, Goodbye"\n2,NA,Café\n3,NA,007\n',
    ],
)
def test_every_form_gives_the_same_pairs(read, content):
    assert read(content) == PAIRS


@pytest.mark.parametrize(
    ("content", "cause", "fix"),
    [
        ("Hörer,Lied\n" + BODY, "headings or a first pair", {"listener": "hörer", "item": "Lied"}),
        ("Hörer,Lied\n" + BODY, "headings or", {"listener": 1, "item": 2, "header": True}),
        ("Ada,Solo\nBen,Duet\n", "header=False", {"header": False}),
        ("a,x,1\na,y,2\n", "which column is the listener", {"listener": 1, "item": 2}),
        ("user,track_id,track_name\na,1,x\n", "More than one column", {"item": "track_name"}),
        ("a;x,1\na;y,2\n", "could divide the columns", {"separator": ";"}),
        ("a x\na y\n", "separator=", {"separator": " "}),
    ],
)
def test_a_doubt_is_named_and_an_option_settles_it(read, content, cause, fix):
    with pytest.raises(PairsError, match=cause):
        read(content)
    assert read(content, **fix)


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("", {}, "is empty"),
        ("listener,item\n", {}, "has both a listener and an item"),
        (b"PK\x03\x04", {}, "workbook"),
        (PLAIN.encode("utf-16-le"), {}, "CSV UTF-8"),
        ('[{"user": "a", "song": "x"}]', {}, "JSON"),
        (PLAIN.replace('"', ""), {}, "Line 3 has 3 cells"),
        (PLAIN.replace('bye"', "bye"), {}, "Line 3 has a double quote"),
        (PLAIN + "1.23457E+15,Café\n", {}, "Line 6 .* rounded a long ID"),
        (PLAIN, {"item": "film"}, "No column is headed 'film'"),
        (PLAIN, {"listener": 0}, "numbered from 1 to 2"),
        (PLAIN, {"listener": 2}, "both column 2"),
        (PLAIN, {"separator": "::"}, "one character"),
    ],
)
def test_an_unusable_file_is_refused_with_its_cause(read, content, options, cause):
    with pytest.raises(PairsError, match=cause):
        read(content, **options)


def test_a_missing_file_says_where_it_looked(tmp_path):
    with pytest.raises(PairsError, match="This notebook runs in"):
        read_pairs(tmp_path / "absent.csv")


def test_what_was_dropped_or_looks_misspelt_is_reported(read, capsys):
    read(PLAIN + "NA,007\n,Café\nZOË,007\n")
    report = capsys.readouterr().out
    assert "Repeats dropped: 1. Rows skipped for a blank: 1, first on line 7." in report
    assert "'Zoë' and 'ZOË' count as different" in report


def test_simulated_futures_are_new_songs_and_seeds_repeat():
    world = simulate_listeners(200, 1, draws=3)
    assert all(len(set(history)) == 16 for history in world.histories)
    assert not (world.histories[:, :, None] == world.futures[:, None, :]).any()
    assert np.array_equal(world.futures, simulate_listeners(200, 1, draws=3).futures)
    assert not np.array_equal(world.titles, simulate_listeners(200, 2).titles)


def test_one_item_of_each_listener_is_hidden():
    listened = {str(i): [f"song {s % 40}" for s in range(i, i + 6)] for i in range(30)}
    split = hold_one_out({"newcomer": ["song 1"]} | listened)
    assert split.names == list(listened)
    assert len(split.histories) == 30
    for items, history, hidden in zip(listened.values(), split.histories, split.held_out):
        assert sorted(split.titles[[*history, hidden]]) == sorted(items)


def test_one_persons_history_is_refused():
    with pytest.raises(PairsError, match="Only 0 of 1 listeners"):
        hold_one_out({"me": list("abcdefg")})


def test_paragraphs_make_thousands_of_listeners():
    assert len(hold_one_out(load_paragraph_words()).histories) > 4000


@pytest.mark.slow
def test_forty_thousand_listeners_of_many_songs_need_little_memory(read):
    songs = np.random.default_rng(0).zipf(1.3, (40_000, 15)) % 50_000
    content = "".join(f"listener {i},song {s}\n" for i, row in enumerate(songs) for s in row)
    tracemalloc.start()
    split = hold_one_out(read(content))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100e6
    assert len(split.histories) * len(split.titles) <= 4_000_000


@pytest.mark.skipif(not DEEZER.exists(), reason="the real listeners are not part of the project")
def test_song_vectors_beat_popularity_on_real_listeners(read):
    liked = json.loads(gzip.decompress(DEEZER.read_bytes()))
    rows = (f"{user};{genre}\r\n" for user, genres in liked.items() for genre in genres)
    listened = read("user;genre\r\n" + "".join(rows))
    assert len(listened) == 41_773
    own, lesson = hold_one_out(listened, length=3), solutions_of("11_capstone_recommender")
    plays = lesson["play_matrix"](own.histories, len(own.titles))
    by_vectors = lesson["vector_scores"](plays, lesson["song_vectors"](plays.T @ plays, 5))
    rates = [
        lesson["hit_rate"](lesson["top_unheard"](scores, plays, 3), own.held_out)
        for scores in (np.broadcast_to(plays.mean(axis=0), plays.shape), by_vectors)
    ]
    assert rates == pytest.approx([0.60, 0.69], abs=0.02)
