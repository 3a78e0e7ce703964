PYTHON ?= python3
BIN := .venv/bin
# The tests hold int8 to this release of torch. Users are not pinned to it.
TORCH ?= torch==2.13.0
WEIGHTS := models/tell_models/weights
EXTRAS := credentials,dev,mcp,train

.PHONY: demo install develop test lint format bench weights release environment

demo: install  ## Check the sample document
	$(BIN)/tell check examples/launch-plan.md

install: .venv/installed  ## The plain install, in .venv

develop: .venv/developed  ## Everything that the tests and checks need

test: develop  ## The tests; those that need an editor or a browser say so when it is missing
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

lint: develop  ## Style, types and the import rules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: develop
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

bench: develop  ## Every benchmark, in about ten minutes: make bench CORPUS=folder
	benchmarks/all $(CORPUS)

# voice.npz is left alone, since writers' stored voices are measured against it.
# One writer in the corpus pasted their texts in, so those count as nobody's.
EVAL = $(BIN)/tell eval $(CORPUS) --profile $(WEIGHTS) --leave-out 99d7de62 --save

weights: develop  ## Fit the shipped profile again and measure it: make weights CORPUS=folder
	$(BIN)/tell fit $(CORPUS) -o $(WEIGHTS) --only adapter --only attribution --only vocabulary
	$(BIN)/tell fit $(CORPUS) -o $(WEIGHTS) --only judge --only detectgpt --sample 60
	$(EVAL) --plot docs/images/calibration.png
	$(EVAL) --models --most 60 --people 2000

release:  ## The wheel, the source archive and the extension for each platform, in dist. Needs Node 22
	cd clients/vscode && PYTHON=$(PYTHON) npm run package -- --release

NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
# A .venv is made again if it is missing, half made, or from a Python that is too old or gone.
IF_UNUSABLE := $(shell $(BIN)/python $(NEW_ENOUGH) && test -x $(BIN)/pip || echo environment)

environment:
	@$(PYTHON) $(NEW_ENOUGH) || { \
	  echo "TELL needs Python 3.11 or later, and $(PYTHON) is $$($(PYTHON) --version 2>/dev/null || echo 'not installed')."; \
	  echo "Name a newer one, as in: make $(or $(MAKECMDGOALS),demo) PYTHON=python3.13"; \
	  exit 1; } >&2
	$(PYTHON) -m venv $$($(BIN)/python $(NEW_ENOUGH) || echo --clear) .venv

.venv/installed: pyproject.toml $(IF_UNUSABLE)
	$(BIN)/pip install --quiet --disable-pip-version-check --prefer-binary --editable .
	@touch $@

.venv/developed: pyproject.toml $(IF_UNUSABLE)
	$(BIN)/pip install --quiet --disable-pip-version-check $(TORCH)
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$(EXTRAS)]'
	@touch $@ .venv/installed
