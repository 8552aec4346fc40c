# This is not named Makefile, which SWI-Prolog's pack_install/1 would run to build the pack.
# Everything is installed inside the checkout, except SWI-Prolog where there is no conda.
PYTHON ?= python3
PYTEST_FLAGS ?= -q -n 2 --dist worksteal
# For example: make bench BENCH_FLAGS="bridge --quick --data DIR"
BENCH_FLAGS ?=

BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: demo test lint bench swipl

demo: swipl .venv/installed
	$(BIN)/versionspace learn examples/sports.csv --language examples/sports.vsl --trace

test: swipl .venv/installed-dev
	$(BIN)/python -m pytest $(PYTEST_FLAGS)

lint: swipl .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	env swipl -q -f none --on-warning=status --on-error=status -g check_sources -t halt scripts/check.pl

bench: swipl .venv/installed-benchmarks
	$(BIN)/python -m benchmarks $(BENCH_FLAGS)

swipl: | $(BIN)/activate
	@scripts/get-swipl

$(BIN)/activate:
	$(PYTHON) -m venv .venv

# An environment that another tool made may have no pip.
$(BIN)/pip3: | $(BIN)/activate
	@test -x $@ || $(BIN)/python -m ensurepip

INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable

.venv/installed: pyproject.toml | $(BIN)/pip3
	$(INSTALL) .
	@touch $@

.venv/installed-%: pyproject.toml | $(BIN)/pip3
	$(INSTALL) '.[$*]'
	@touch $@ .venv/installed
