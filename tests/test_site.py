"""The book and the slides, as a reader meets them in a browser."""

import functools
import http.server
import shutil
import threading
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from classes import solution
from jupyter_lab import PATIENCE
from nbformat import v4
from playwright.sync_api import expect

from coursekit.figures.player import Picture, player_html
from grader import files
from grader.lesson import lesson_paths
from grader.release.guards import leaks
from website.__main__ import main
from website.deck import deck_html
from website.public import is_lesson
from website.screenshots import open_deck

pytestmark = pytest.mark.filterwarnings("ignore::PendingDeprecationWarning:myst_parser")

LESSON = "03_learning_without_labels"
PHONE = {"width": 390, "height": 800}
RAW_FORMULAS = r"""() => {
    const page = document.body.cloneNode(true);
    const failed = page.querySelectorAll('[data-mml-node="merror"], [data-mml-node][fill="red"]');
    page.querySelectorAll("script, style, pre, code, mjx-container").forEach((part) => part.remove());
    const raw = page.textContent.match(/.{0,20}(\\[a-z([]|\$[^\d\s]).{0,20}/g) ?? [];
    return [...raw, ...[...failed].map((part) => part.closest("mjx-container").textContent)];
}"""


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Site:
    """Served from a folder of its host, as on GitHub Pages."""

    def __init__(self, host, lessons):
        self.folder, self.whole = host / "course", not lessons
        assert main([*lessons, "--to", str(self.folder)]) == 0
        self.names = [name for name in lesson_paths() if self.whole or name in lessons]
        self.pages = sorted(self.folder.rglob("*.html"))
        handler = functools.partial(QuietHandler, directory=host)
        self.server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        self.address = f"http://127.0.0.1:{self.server.server_port}/course/"
        threading.Thread(target=self.server.serve_forever, daemon=True).start()


@pytest.fixture(
    scope="module",
    params=[pytest.param([LESSON], id="one"), pytest.param([], id="all", marks=pytest.mark.slow)],
)
def site(request, tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("host"), request.param)
    yield site
    site.server.shutdown()
    site.server.server_close()


@functools.cache
def parsed(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def test_pages_fit_a_phone_draw_their_formulas_and_ask_nothing_of_the_web(site, page):
    faults = []

    def refuse(route):
        faults.append(f"asks for {route.request.url}")
        route.abort()

    page.route(lambda address: not address.startswith(site.address), refuse)
    page.on("response", lambda reply: reply.ok or faults.append(f"lacks {reply.url}"))
    page.on("pageerror", lambda error: faults.append(f"{page.url}: {error}"))
    page.set_viewport_size(PHONE)
    formulas = 0
    for path in site.pages:
        page.goto(site.address + path.relative_to(site.folder).as_posix())
        page.evaluate("window.MathJax?.startup?.promise.then(() => {})")
        page.evaluate("document.querySelectorAll('details').forEach(hint => hint.open = true)")
        formulas += page.locator("mjx-container").count()
        faults += [f"{path.name}: {raw}" for raw in page.evaluate(RAW_FORMULAS)]
        if page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]:
            faults.append(f"{path.name} is wider than a phone")
    assert faults == []
    assert formulas > 100


def test_links_lead_somewhere(site):
    absent = {f"{name}.html" for name in lesson_paths() if name not in site.names}
    broken = []
    for path in site.pages:
        for link in parsed(path).select("a[href]"):
            address = urlsplit(link["href"])
            target = (path.parent / unquote(address.path)).resolve() if address.path else path
            left_out = not site.whole and (target.name in absent or link.select(".xref.myst"))
            if address.scheme or left_out:
                continue
            anchor = unquote(address.fragment)
            if not target.is_file() or (anchor and not parsed(target).find(id=anchor)):
                broken.append(f"{path.name}: {link['href']}")
    assert broken == []


def test_site_holds_nothing_that_students_copies_withhold(site):
    text = "\n".join(parsed(path).get_text() for path in site.pages)
    for name in site.names:
        assert list(leaks(solution(name), text)) == []
        assert "raise NotImplementedError" in parsed(site.folder / f"{name}.html").get_text()
        assert (site.folder / f"downloads/{name}.ipynb").is_file()
        assert (site.folder / f"slides/{name}.html").is_file() == is_lesson(name)
    for secret in ("BEGIN SOLUTION", "HIDDEN TESTS", "MARK SCHEME", "Model answer"):
        assert secret not in text


def test_reader_searches_unfolds_a_hint_and_moves_a_slider(site, page):
    page.goto(site.address)
    page.get_by_role("textbox", name="Search").fill("Manhattan")
    page.keyboard.press("Enter")
    page.locator("#search-results").get_by_role("link", name="Learning without labels").click()
    outcome = page.get_by_alt_text("Random guesses get a Rand index")
    expect(outcome).to_be_hidden()
    page.get_by_text("Show the result").last.click()
    expect(outcome).to_be_visible()
    hint = page.locator("details").first
    expect(hint.locator("p").first).to_be_hidden()
    hint.locator("summary").click()
    expect(hint.locator("p").first).to_be_visible()
    player = page.locator(".coursekit-player").first
    before = player.locator("img").get_attribute("src")
    player.get_by_role("slider").press("ArrowRight")
    assert player.locator("img").get_attribute("src") != before


def test_lecturer_turns_slides_moves_a_slider_and_reads_the_notes(site, page):
    assert open_deck(page, f"{site.address}slides/{LESSON}.html") == []
    slide = page.locator("section.present")
    expect(slide).to_contain_text("how can it know what you will like?")
    with page.expect_popup() as notes:
        page.keyboard.press("s")
    prose = notes.value.locator(".speaker-controls-notes")
    expect(prose).to_contain_text("Every Monday", timeout=PATIENCE)
    page.keyboard.press("ArrowRight")
    expect(prose).to_contain_text("implicit feedback", timeout=PATIENCE)
    notes.value.close()
    page.evaluate(
        "Reveal.slide(Reveal.getSlides().findIndex(s => s.querySelector('.coursekit-player')))"
    )
    address, before = page.url, slide.locator("img").get_attribute("src")
    slide.get_by_role("slider").press("ArrowRight")
    assert slide.locator("img").get_attribute("src") != before
    assert page.url == address


def test_animation_starts_again_when_its_slide_is_reached(site, page, tmp_path):
    frames = [Picture("", f"frame {number}") for number in range(3)]
    player = player_html(frames[0], frames, "frame", ["1", "2", "3"], start=0, seconds=600)
    cell = v4.new_code_cell(metadata={"tags": ["slide"]})
    cell.outputs = [v4.new_output("display_data", {"image/png": "", "text/html": player})]
    shutil.copytree(site.folder / "_static", tmp_path / "_static")
    deck = tmp_path / "slides/a.html"
    files.write(deck, deck_html("a", v4.new_notebook(cells=[v4.new_markdown_cell("# A"), cell])))
    open_deck(page, deck.as_uri())
    expect(page.locator("img")).to_have_attribute("alt", "frame 1")
    page.keyboard.press("ArrowRight")
    expect(page.locator("img")).to_have_attribute("alt", "frame 0")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()


def test_no_slide_overflows(site, page, tmp_path):
    """From the stored outputs, so that no lesson has to be run. A figure always fits."""
    shutil.copytree(site.folder / "_static", tmp_path / "_static")
    (tmp_path / "slides").mkdir()
    lessons = {name: solution(name) for name in filter(is_lesson, site.names)}
    too_long = v4.new_markdown_cell("word " * 900, metadata={"tags": ["slide-paragraph"]})
    too_wide = v4.new_markdown_cell(f"$$\n{'W' * 80}\n$$", metadata={"tags": ["slide-formula"]})
    lessons["control"] = v4.new_notebook(cells=[v4.new_markdown_cell("# A"), too_long, too_wide])
    overflowing = {}
    for name, lesson in lessons.items():
        path = tmp_path / f"slides/{name}.html"
        path.write_text(deck_html(name, lesson), "utf-8")
        if numbers := open_deck(page, path.as_uri()):
            overflowing[name] = numbers
    assert overflowing == {"control": [2, 3]}


def test_folder_that_is_no_site_is_left_alone(tmp_path, capsys):
    (tmp_path / "thesis.txt").write_text("mine")
    assert main(["--to", str(tmp_path)]) == 2
    assert "no site" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]
