PYTHON ?= python3
BIN := .venv/bin
BIOME := npx --yes @biomejs/biome@2.6.11

.PHONY: run test lint bench

run: .venv/app
	$(BIN)/rummy-companion serve $(ARGS)

test: .venv/dev
	$(BIN)/pytest -n 2 $(ARGS)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict companion
	$(BIN)/lint-imports
	$(BIOME) ci --error-on-warnings static tests/js

bench: .venv/dev .peers/ready
	$(BIN)/python -m tests.benchmarks $(ARGS)

.venv/app: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/dev: .venv/app
	$(BIN)/pip install --quiet --editable '.[dev,postgres]'
	touch $@

# The benchmark's peers get environments of their own, so that the product never depends on them.
.peers/ready:
	$(PYTHON) -m venv .peers/solvers
	.peers/solvers/bin/pip install --quiet rlcard open-spiel --editable .
	$(PYTHON) -m venv .peers/ihatemoney
	.peers/ihatemoney/bin/pip install --quiet ihatemoney waitress
	touch $@
