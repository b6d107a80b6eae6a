PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo run test lint bench pins

demo: .venv/installed
	$(BIN)/bracketbot meet 16 8 9

run: .venv/installed
	$(BIN)/bracketbot

# Many tests start a process, and without cached bytecode each would compile the sources again.
test: .venv/installed-dev
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q -n auto --maxprocesses 4 --dist worksteal -m "not sweep"

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/installed-dev
	$(BIN)/python -m bench

pins: | $(BIN)/pip
	$(BIN)/python -m pip install -q uv
	$(BIN)/uv pip compile -q --universal --python $(BIN)/python --python-version 3.11 \
		--no-header pyproject.toml -o requirements.txt $(UPGRADE)

# Made from outside the checkout, where pyenv does not insist on the host's .python-version.
$(BIN)/pip:
	cd / && $(PYTHON) -m venv "$(CURDIR)/.venv"

.venv/installed: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/python -m pip install -q -r requirements.txt -e .
	@touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/python -m pip install -q -r requirements.txt -e ".[dev]"
	@touch $@
