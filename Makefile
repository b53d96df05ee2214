PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
FORMAT_CSS := $(BIN)/css-beautify --indent-size 2 --end-with-newline --space-around-combinator
FORMAT_JS := $(BIN)/js-beautify --indent-size 2 --end-with-newline --brace-style collapse,preserve-inline

.PHONY: run site test test-postgres live faults lint format audit bench lock

run: .venv/requirements.txt  ## The demo, in ./data-demo
	@exec $(BIN)/python manage.py serve --demo --port $(PORT)

site: .venv/requirements.txt  ## A real site, empty at first, in ./data
	@exec $(BIN)/python manage.py serve --port $(PORT)

test: .venv/requirements-dev.txt
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --ignore tests/e2e --ignore tests/faults

test-postgres: .venv/requirements-dev.txt  ## The same, on a temporary PostgreSQL server
	$(BIN)/python -m tests.servers $(MAKE) test

live: .venv/requirements-dev.txt  ## End-to-end tests, in Chromium
	$(BIN)/python -m pytest tests/e2e

faults: .venv/requirements-dev.txt  ## Killed workers, lost services and heavy load, on both set-ups
	$(BIN)/python -m pytest tests/faults

audit: .venv/requirements-dev.txt  ## Known vulnerabilities in the pinned packages; needs the internet
	$(BIN)/pip-audit --strict --disable-pip --no-deps --requirement requirements.txt

lint: export DATA_DIR := .venv/lint-data
lint: .venv/requirements-dev.txt
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djangofmt --check templates
	$(FORMAT_CSS) --check static/*/*.css
	$(FORMAT_JS) --check static/*/*.js
	$(BIN)/mypy manage.py reviewsite recommender sentiment benchmarks
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run

format: .venv/requirements-dev.txt  ## Python, templates, CSS and JavaScript
	$(BIN)/ruff check --select I --fix .
	$(BIN)/ruff format .
	$(BIN)/djangofmt templates
	$(FORMAT_CSS) --replace static/*/*.css
	$(FORMAT_JS) --replace static/*/*.js

bench: export IMPLICIT_DISABLE_CUDA := 1
bench: .venv/requirements-bench.txt
	$(BIN)/python -m benchmarks $(ARGS)

lock:  ## Compile the pins from pyproject.toml; needs uv
	uv pip compile -q --universal --python-version 3.15 --no-header pyproject.toml -o requirements.txt
	uv pip compile -q --universal --python-version 3.15 --no-header --no-annotate pyproject.toml \
		--extra dev -c requirements.txt -o requirements-dev.txt
	uv pip compile -q --universal --python-version 3.15 --no-header --no-annotate pyproject.toml \
		--extra bench -c requirements.txt -o requirements-bench.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 15) and "Python 3.15 or later is needed: try make PYTHON=python3.15")'
	$(PYTHON) -m venv .venv

# A copy of the pins records what is installed, so a changed pin installs again.
.venv/%.txt: %.txt | $(BIN)/pip
	@echo "Installing the packages in $< (once)..."
	@$(BIN)/pip install --quiet --disable-pip-version-check --requirement $<
	@cp $< $@
