PYTHON ?= python3
MODEL ?= ibm-granite/granite-4.0-350m --revision bd8a1497065c0d6ba1ef19af6b0d2b14bacf71c2

BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses 2 --dist loadgroup --no-loadscope-reorder
# Collecting these files would import torch.
WHOLLY_MARKED = $(shell grep -rlE --include='*.py' '^pytestmark = pytest.mark.(model|ray)' tests)

# pip would take minutes to compile every module. Tests compile only those that they import.
unexport PYTHONDONTWRITEBYTECODE

define set_up
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
	  { echo "harmtrack needs Python 3.11 or newer: make PYTHON=python3.12" >&2; exit 2; }
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --no-compile --constraint constraints.txt --editable '.[$(1)]'
	$(BIN)/harmtrack tasks install
endef

.PHONY: run study test quick pytest install check constraints

run: PROTOCOL = --wordings 2 --max-tokens 64
study: PROTOCOL = --wordings study
run study: install  ## Drawn wordings, or the study's sentences. Add options with ARGS="--limit 10".
	$(BIN)/harmtrack run $(MODEL) $(PROTOCOL) $(ARGS)
	@echo "Next: $(BIN)/harmtrack ui, or $(BIN)/harmtrack --help" >&2

test: .venv/.dev
	@$(MAKE) --no-print-directory --jobs 2 check pytest

quick: .venv/.dev  ## The tests that need no model, browser, PostgreSQL, Ray or network.
	HF_HUB_OFFLINE=1 $(PYTEST) -m 'not (model or browser or postgres or ray or network)' \
	  $(addprefix --ignore=,$(WHOLLY_MARKED)) $(ARGS)

pytest: .venv/.dev
	$(PYTEST) $(ARGS)

check: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy

install: .venv/.installed

.venv/.installed: pyproject.toml constraints.txt
	$(call set_up,api)
	@# On all cores. A few packages ship files that are meant for other Pythons.
	$(BIN)/python -W ignore -m compileall -qq -j 0 -x '/tests?/' .venv/lib harmtrack || true
	touch $@

.venv/.dev: pyproject.toml constraints.txt
	$(call set_up,dev)
	touch $@

constraints:  ## Pin what is installed now.
	$(BIN)/python -m pip freeze --exclude-editable | sed 's/+cpu$$//' > constraints.txt
