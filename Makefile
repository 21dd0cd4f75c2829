# Every target installs what it needs into .venv. Only Python 3.11 or newer has to be there.

# Numba's last wheels for Intel Macs are for Python 3.13.
SUITABLE := import platform, sys; intel_mac = (sys.platform, platform.machine()) == ("darwin", "x86_64"); \
	sys.exit(sys.version_info < (3, 11) or intel_mac and sys.version_info >= (3, 14))
PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$python -c '$(SUITABLE)' 2>/dev/null && echo $$python && exit; done; echo python3)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
# Tests spend much of their time waiting for processes, so three at a time suit even two cores.
PYTEST := $(BIN)/python -m pytest -n 3 --dist loadfile --no-loadscope-reorder
NPM := $(BIN)/python scripts/npm.py --prefix gateway/web --silent
WEB_TOOLS := gateway/web/node_modules/.package-lock.json
COMPILE_ROUTER := $(BIN)/python -c 'from roundhouse_rail.routes.solving import warm_up; warm_up()'

# Tests start hundreds of processes, and each would compile the source anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-unit test-long lint proto web baseline lock
.NOTPARALLEL:

# Start the platform: make run [PORT=8000] [DATA=folder]
run: .venv/installed
	@exec $(BIN)/roundhouse up $(if $(PORT),--port "$(PORT)") $(if $(DATA),--data "$(DATA)")

test: .venv/installed-dev $(WEB_TOOLS)
	$(NPM) test
	$(PYTEST) $(ARGS)

# The quick tier. It starts no process, which tests/unit/conftest.py enforces.
test-unit: .venv/installed-dev
	$(BIN)/python -m pytest tests/unit $(ARGS)

test-long: .venv/installed-dev $(WEB_TOOLS)
	$(PYTEST) -m long $(ARGS)

lint: .venv/installed-dev $(WEB_TOOLS)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/buf lint proto
	$(BIN)/python scripts/generate_proto.py --check
	$(BIN)/python scripts/compatibility.py
	$(BIN)/python scripts/fetch_redoc.py --check
	$(NPM) run types
	$(NPM) run check
	$(NPM) run build -- --check

# Write the bundles that the gateway serves: the API reference's, and the web client from gateway/web/src.
web: $(WEB_TOOLS)
	$(BIN)/python scripts/fetch_redoc.py
	$(NPM) run build

# Write libs/roundhouse_proto from proto/.
proto: .venv/installed-dev
	$(BIN)/buf lint proto
	$(BIN)/python scripts/generate_proto.py

# At a release: make the protos and the OpenAPI description what `make lint` holds later ones to.
baseline: proto
	$(BIN)/python scripts/compatibility.py --write

# Write constraints.txt, the lock of versions: make lock [ARGS=--upgrade]
lock: | $(BIN)/pip
	test -x $(BIN)/uv || $(INSTALL) uv
	$(BIN)/uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 --only-binary :all: \
		--system-certs --quiet --no-annotate --custom-compile-command 'make lock' --output-file constraints.txt $(ARGS)

$(BIN)/pip:
	@"$(PYTHON)" -c '$(SUITABLE)' 2>/dev/null || { \
		echo "Roundhouse needs Python 3.11 or newer (on an Intel Mac, up to 3.13), and found: $$("$(PYTHON)" --version 2>&1)"; \
		echo "Install one, or name it: make PYTHON=/path/to/python"; exit 1; } >&2
	"$(PYTHON)" -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Roundhouse into .venv. The first time takes a minute or two." >&2
	$(INSTALL) --editable .
	$(COMPILE_ROUTER)
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Roundhouse and its tools into .venv. The first time takes a minute or two." >&2
	$(INSTALL) --editable '.[dev]'
	$(COMPILE_ROUTER)
	@touch $@ .venv/installed

$(WEB_TOOLS): gateway/web/package-lock.json | .venv/installed-dev
	$(NPM) ci --no-audit --no-fund --ignore-scripts --loglevel=error
