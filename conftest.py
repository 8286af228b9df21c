"""Settings for every pytest run, nbval's included."""

import gc
import os

# Tests already run one to a core; more threads would only wait for each other.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
# A worker holds every test and lesson, and would search them all for garbage again and again.
gc.set_threshold(200_000)


def pytest_collectstart(collector):
    # Each HTML output has a plain-text twin, which nbval compares.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
        # The student copies store no outputs: they only have to run without an error.
        if collector.path.parent.name == "notebooks":
            collector.compare_outputs = False
