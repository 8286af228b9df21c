# The newest supported Python on this machine. Colab's is 3.13, and grading on an older one would
# reject syntax that students' notebooks accept.
PYTHON ?= $(shell for p in python3.13 python3.12 python3.11 python3; do \
	$$p -c 'import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 13))' 2>/dev/null \
	&& echo $$p && break; done)
COLAB_PYTHON ?= $(PYTHON)
REQUIREMENTS ?= requirements.txt
BIN := .venv/bin
READY := .venv/.ready
# Three workers even on two cores, because many tests wait for a browser or a kernel.
PYTEST := $(BIN)/pytest -q -n 3 --dist loadscope

.PHONY: lab setup test lint pytest test-all test-colab release site demo bench pins

lab: $(READY)
	$(BIN)/jupyter lab notebooks/00_start_here.ipynb --ServerApp.root_dir=. --allow-root $(LAB_OPTIONS)

setup: $(READY)

$(READY): pyproject.toml requirements.txt
	@test -n "$(PYTHON)" || { echo "The course needs Python 3.11, 3.12 or 3.13."; exit 1; }
	@# Without python3-venv, Debian's Python leaves an environment that has no pip.
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c requirements.txt uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode -r $(REQUIREMENTS) -e '.[dev]'
	@# Lists the fonts now, so that no lesson prints a warning while it waits for that.
	$(BIN)/python -c 'import matplotlib.font_manager'
	touch $@

test: $(READY)
	$(MAKE) --no-print-directory -j2 lint pytest

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# In this order the shortest notebooks come last, so that no worker waits long for another.
pytest: $(READY)
	$(PYTEST) --no-loadscope-reorder --nbval tests solutions/*.ipynb notebooks

test-all: test test-colab
	$(PYTEST) --dist load -m slow --ignore tests/test_colab.py

test-colab: .venv-colab/.ready
	$(BIN)/pytest -q -m slow tests/test_colab.py

# What Colab has, and beside it the gensim that a lesson will ask pip for.
.venv-colab/.ready: tests/colab/requirements.txt $(READY)
	$(BIN)/uv venv --quiet --clear --seed --python $(COLAB_PYTHON) .venv-colab
	$(BIN)/uv pip install --quiet --python .venv-colab --compile-bytecode -r $<
	.venv-colab/bin/python -m pip download --quiet --no-deps -d .venv-colab/wheels -c requirements.txt gensim smart-open wrapt
	touch $@

release: $(READY)
	$(BIN)/grader release

site: $(READY)
	$(BIN)/python -m website

demo: $(READY)
	$(BIN)/python -m benchmarks.demo

bench: $(READY)
	$(BIN)/python -m benchmarks.speed $(BENCH_OPTIONS)
	$(BIN)/python -m benchmarks.term
	$(BIN)/python -m benchmarks.marking

pins: $(READY)
	$(BIN)/uv pip compile --quiet pyproject.toml --extra dev --universal --python-version 3.11 \
		--fork-strategy fewest --no-header --no-annotate --upgrade -o requirements.txt
