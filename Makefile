PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint browser

demo: .venv/product
	$(BIN)/referee demo

test: .venv/tools browser
	$(BIN)/pytest -n 2 --dist worksteal

lint: .venv/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

browser: .venv/tools
	@sh tests/install-browser.sh

.venv/product: pyproject.toml setup.py
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/tools: .venv/product
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
