"""Settings for every pytest run, nbval's included."""

import gc
import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parent
STUDENT_COPIES = ROOT / "notebooks"

# Tests already run one to a core; more threads would only wait for each other.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
# A worker holds every test and lesson, and would search them all for garbage again and again.
gc.set_threshold(200_000)


def pytest_collectstart(collector):
    # Each HTML output has a plain-text twin, which nbval compares.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
        # The student copies store no outputs: they only have to run without an error.
        if collector.path.parent == STUDENT_COPIES:
            collector.compare_outputs = False


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    """nbval starts a notebook's kernel here, and IPython runs the file in PYTHONSTARTUP."""
    with pytest.MonkeyPatch.context() as patch:
        if item.path.parent == STUDENT_COPIES:
            patch.setenv("PYTHONSTARTUP", str(ROOT / "tests" / "no_pixels.py"))
        return (yield)
