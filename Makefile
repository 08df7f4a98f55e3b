PYTHON ?= python3
PROFILE ?= quick
BIN = .venv/bin
PIP = $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: check test lint mutate

check: .venv/has-gate
	$(BIN)/proofs-check --profile $(PROFILE) $(ARGS)

test: .venv/has-test
	$(BIN)/pytest --numprocesses auto $(ARGS)

lint: .venv/has-lint .venv/has-test
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

mutate: .venv/has-mutation
	$(BIN)/python -m tests.mutation.run $(ARGS)

# The install is editable, so that every command runs the code of this checkout.
.venv/has-gate: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(PIP) --editable .
	touch $@

.PRECIOUS: .venv/has-%
.venv/has-%: .venv/has-gate
	$(PIP) --editable '.[$*]'
	touch $@
