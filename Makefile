PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test lint bench pictures

play: .venv/has-app
	$(BIN)/jupyter lab notebooks/01_play.ipynb $(LAB_OPTIONS)

test: .venv/has-dev
	$(BIN)/pytest tests
	$(BIN)/pytest --nbval-lax --nbval-current-env notebooks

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
