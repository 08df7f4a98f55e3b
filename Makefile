PYTHON ?= python3
PROFILE ?= quick
BIN = .venv/bin
PIP = $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: check check-lowest test lint mutate

check: .venv/has-gate
	$(BIN)/proofs-check --profile $(PROFILE) $(ARGS)

# The gate and its report, on the oldest release of each dependency that pyproject.toml allows.
check-lowest: .venv/has-lowest
	.venv/lowest/bin/proofs-check --profile $(PROFILE) --html .venv/lowest/report.html $(ARGS)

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

.venv/has-lowest: pyproject.toml
	$(PYTHON) -m venv --clear .venv/lowest
	.venv/lowest/bin/python -m pip install --quiet --disable-pip-version-check --editable . \
		$$(sed -n '/^dependencies/,/^]/s/ *"\(.*\)>=\(.*\)",/\1==\2/p' pyproject.toml)
	touch $@

.PRECIOUS: .venv/has-%
.venv/has-%: .venv/has-gate
	$(PIP) --editable '.[$*]'
	touch $@
