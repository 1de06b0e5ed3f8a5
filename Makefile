PYTHON ?= python3
BIN := .venv/bin

.PHONY: play check test lint bench pictures

play: .venv/has-app
	@nice $(BIN)/python -c 'import ttt; ttt.engine.prepare()' & # Ready before a big board is.
	$(BIN)/jupyter lab notebooks/01_play.ipynb $(LAB_OPTIONS)

check: lint
	$(BIN)/pytest -n auto -m "not slow" tests --ignore tests/browser

test: .venv/has-dev
	$(BIN)/python -m compileall -q ttt # Hundreds of processes import it, and some may not write.
	$(BIN)/python -c 'import ttt; ttt.engine.prepare()' # Once, rather than in every worker.
	$(BIN)/pytest -n auto --dist loadfile tests
	@# A progress bar is an output too, and whether one appears depends on the machine's speed.
	TQDM_DISABLE=1 $(BIN)/pytest -n auto --dist loadfile --nbval-lax --nbval-current-env notebooks

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/has-peers
	$(BIN)/python -m benchmarks $(ONLY)

pictures: .venv/has-dev
	$(BIN)/python -m scripts.pictures
	$(BIN)/python -m scripts.run_notebooks

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "ttt-lab needs Python 3.11 or later. Name one, as in: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/has-app: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --editable .
	touch $@

.venv/has-dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --editable '.[dev]'
	touch $@

.venv/has-peers: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --editable '.[dev,peers]'
	touch $@
