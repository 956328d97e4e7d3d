PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000
FAULTS ?= 20

BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c requirements.lock -e
PYTEST := $(BIN)/python -m pytest
TWO_WORKERS := --numprocesses 2 --dist worksteal

.PHONY: run test test-slow test-screens test-browsers test-faults test-install test-guide test-sweep measure-history measure-loading measure-coach lint format screenshots lock messages browser

run: .venv/.site $(if $(DATABASE_URL),.venv/.postgres)
	@$(BIN)/python manage.py serve --host $(HOST) --port $(PORT)

test: browser
	$(PYTEST) $(TWO_WORKERS) $(ARGS)

test-slow: .venv/.dev
	$(PYTEST) -m 'slow and not (faults or install or sweep)' $(TWO_WORKERS) $(ARGS)

test-browsers: .venv/.dev
	$(PYTEST) -m browsers $(ARGS)

test-screens: browser
	$(PYTEST) -m screens $(TWO_WORKERS) $(ARGS)

test-faults: .venv/.dev
	FAULTS=$(FAULTS) $(PYTEST) -m faults --numprocesses 2 --dist loadfile $(ARGS)

test-install: .venv/.dev
	$(PYTEST) -m install $(ARGS)

test-guide: .venv/.dev
	$(PYTEST) -m guide -rs $(ARGS)

test-sweep: .venv/.dev
	$(PYTEST) -m sweep $(ARGS)

measure-history: .venv/.dev
	$(PYTEST) -m measurement tests/history $(ARGS)

measure-loading: browser
	$(PYTEST) -m measurement tests/browser/test_first_load.py $(ARGS)

measure-coach: .venv/.dev
	$(BIN)/python -m tests.bots.coach_figures $(ARGS)

screenshots: browser
	$(PYTEST) -m screenshots $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --lint

format: .venv/.dev
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .

# Needs GNU gettext. Brings every catalog up to date with the source, and compiles it.
messages: .venv/.dev
	$(BIN)/python -m tests.support.catalogs

# Needs uv. The lock lists versions only, so it works with any package index.
lock:
	uv pip compile pyproject.toml --quiet --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --output-file requirements.lock

browser: .venv/.dev
	@$(BIN)/python -m tests.support.chromium

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Python 3.11 or newer is needed. Name one with PYTHON=.")'
	$(PYTHON) -m venv .venv

.venv/.site: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL) .
	@touch $@

.venv/.postgres: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL) '.[postgres]'
	@touch $@

.venv/.dev: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL) '.[dev,postgres]'
	@touch $@ .venv/.site .venv/.postgres
