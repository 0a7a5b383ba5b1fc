# Each target sets up what it needs first; see docs/install.md.

BIN := .venv/bin
# Where the set-up puts SWI-Prolog when it comes from conda-forge.
export PATH := $(CURDIR)/.venv/swi-prolog/bin:$(PATH)

.PHONY: setup test lint demo experiments bench lock

setup:
	@sh scripts/setup.sh

test: setup
	@for suite in tests/prolog/*.plt; do \
	    echo "plunit $$suite"; \
	    LC_ALL=C.UTF-8 swipl -f none --no-packs --on-error=status --on-warning=status \
	        -s "$$suite" -g run_tests -t halt || exit; \
	done
	$(BIN)/pytest -rs

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

demo: setup
	$(BIN)/asares demo

experiments: setup
	$(BIN)/python -m benchmarks.experiments
	$(BIN)/python -m benchmarks.forms_experiment

bench: setup
	$(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.forms_speed

# After a change of dependencies in pyproject.toml. Versions that still fit stay as they are.
lock: setup
	$(BIN)/uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 --no-annotate --quiet \
	    --custom-compile-command "make lock" --output-file requirements.lock
