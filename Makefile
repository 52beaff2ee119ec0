PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
PYTEST := $(BIN)/pytest -q --numprocesses auto --maxprocesses 4 --dist worksteal
PRETTIER := npx --yes prettier@3.6.2 --print-width 120 --log-level warn "static/**/*.css"

# The tests start hundreds of processes, and each would compile the source anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run example test test-slow lint format bench screenshots chromium words

run: .venv/has-site
	$(BIN)/fairpage serve --port $(PORT)

example: .venv/has-site
	node examples/race/start.js $(BIN)/fairpage

test: chromium
	$(PYTEST) $(ONLY)

test-slow: chromium
	$(PYTEST) -m slow $(ONLY)

lint: .venv/has-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npx --yes oxlint@1.99.0 --deny-warnings static examples
	$(PRETTIER) --check
	$(BIN)/djlint templates --check
	@# djlint does not wrap Jinja's expressions, so a line that this lists is wrapped by hand.
	! LC_ALL=C.UTF-8 grep -rnE '^.{121}' templates

format: .venv/has-tools
	$(BIN)/ruff format .
	$(PRETTIER) --write
	$(BIN)/djlint templates --reformat --quiet || $(BIN)/djlint templates --check

bench: chromium
	$(BIN)/python -m tests.benchmarks $(ONLY)

screenshots: chromium
	$(BIN)/python -m tests.browser.screenshots $(ONLY)

words: .venv/has-tools
	$(BIN)/python -m fairpage.words.export_js > static/core/sentences.js
	for file in fairpage/words/locale/*/LC_MESSAGES/fairpage.po; do \
		$(BIN)/fairpage catalogue $$(echo $$file | cut -d/ -f4) $$file || exit; done

chromium: .venv/has-tools
	$(BIN)/python -m tests.rig.chromium

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/has-site: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	$(BIN)/pip install --quiet --only-binary bgsage,numpy --editable '.[luck]' \
		|| echo "There is no luck engine for this machine. The pages say so, and all else works."
	touch $@

.venv/has-tools: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev,luck,postgres]'
	touch $@ .venv/has-site
