# Every target sets up what it needs in .venv. BENCH="--help" lists the options of `make bench`.
PYTHON ?= python3
BIN := .venv/bin
MAVEN := $(BIN)/python -m build_support.toolchain
ENGINE := python/firesteel/_engine/lib/firesteel-engine.jar
ENGINE_SOURCES := pom.xml jvm-engine/pom.xml build_support/engine.py $(shell find jvm-engine/src/main)

.PHONY: all docs demo test test-java test-python test-cluster lint format bench wheel clean
.DELETE_ON_ERROR:

# Installing builds the engine too. A second make sees that, and builds it again only after a change.
all: .venv/.installed
	@$(MAKE) --silent $(ENGINE)

demo: all
	$(BIN)/python -m firesteel examples/demo.py

test: test-java test-python

test-java: all
	$(MAVEN) test

test-python: all
	$(BIN)/python -m pytest

# As root: Ray runs only inside network namespaces that have no route out.
test-cluster: all .venv/.ray
	tests/cluster/hosts.sh $(BIN)/python -m pytest tests/cluster
	FIRESTEEL_MASTER='local-cluster[2,1,1024]' tests/cluster/hosts.sh $(BIN)/python -m pytest tests/sql tests/udf/test_kinds.py

lint: .venv/.installed
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy
	$(MAVEN) --quiet -Plint spotless:check test-compile

format: .venv/.installed
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	$(MAVEN) --quiet spotless:apply

docs: all
	$(BIN)/python -m build_support.reference

bench: all .venv/.peers
	$(BIN)/python -m benchmarks $(BENCH)

wheel: .venv/.installed
	rm -rf build
	$(BIN)/pip wheel --quiet --no-deps --wheel-dir dist .

clean:
	rm -rf build dist target jvm-engine/target python/firesteel/_engine

.venv/.installed: pyproject.toml setup.py
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable ".[test,lint]"
	touch $@

$(ENGINE): $(ENGINE_SOURCES)
	$(BIN)/python -m build_support.engine

.venv/.peers: .venv/.installed
	$(BIN)/pip install --quiet --editable ".[bench]"
	touch $@

.venv/.ray: .venv/.installed
	$(BIN)/pip install --quiet --editable ".[ray]"
	touch $@
