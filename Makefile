# A thin front for CMake and npm. Every target first installs what it is missing.
CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/oddsmith
TOOLS := $(CACHE)/tools/bin
CLANG_FORMAT ?= clang-format-19
# From version 22 it skips the system's headers, which makes it several times as fast.
CLANG_TIDY ?= clang-tidy-22
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CXX_FILES = $(shell find src include cli bindings python examples tests bench -name "*.cpp" -o -name "*.h") web/engine/exports.cpp
WITH_PYTHON := -DODDSMITH_PYTHON=ON -DPython_EXECUTABLE=$(TOOLS)/python
MINGW_CXX = /usr/lib/gcc/x86_64-w64-mingw32/*-posix/include/c++
NPM := npm --prefix web --loglevel warn
export ODDSMITH_CACHE := $(CACHE)
export PYTHONDONTWRITEBYTECODE := 1
export PATH := $(CACHE)/node/bin:$(PATH)

.PHONY: run build standalone windows release web serve test python-module test-native test-web sanitize lint format test-all test-print test-firefox test-install test-windows test-flint3 test-threads fuzz fuzz-links bench clean

run: build
	build/oddsmith 'd6! - d6!'

build:
	@scripts/setup build
	cmake --preset release --log-level=WARNING
	cmake --build --preset release --target oddsmith_command -j $(JOBS)

standalone:
	@scripts/setup standalone
	cmake --preset standalone --log-level=WARNING
	cmake --build --preset standalone -j $(JOBS)

windows:
	@scripts/setup windows
	cmake --preset windows --log-level=WARNING
	cmake --build --preset windows -j $(JOBS)

release: standalone windows web
	@scripts/setup package
	scripts/release

web: export EM_BINARYEN_ROOT := $(CACHE)/wasm/tools
web:
	@scripts/setup web
	cmake --preset wasm --log-level=WARNING
	cmake --build --preset wasm -j $(JOBS)
	mkdir -p web/engine/dist
	cp build/wasm/web/engine/oddsmith.wasm build/wasm/command.wasm LICENSE $(CACHE)/wasm/libraries/NOTICE.txt web/engine/dist
	$(NPM) run build
	chmod +x web/engine/dist/command/main.js

serve: web
	$(NPM) run serve

PORTABLE_TESTS := tests/command/test_portable.py

test: test-native test-web

# The tests of every build read a game's form through it.
python-module:
	@scripts/setup test
	cmake --preset release --log-level=WARNING $(WITH_PYTHON)
	cmake --build --preset release --target _engine -j $(JOBS)

test-native: python-module
	cmake --build --preset release -j $(JOBS)
	ctest --preset release -j $(JOBS)
	$(TOOLS)/pytest -n $(JOBS) --ignore tests/install --ignore tests/typeset --ignore tests/windows

test-web: build web
	@scripts/setup test browser
	ODDSMITH=web/engine/dist/command/main.js $(TOOLS)/pytest -n $(JOBS) $(PORTABLE_TESTS)
	$(NPM) test

test-firefox: web
	@scripts/setup firefox
	$(NPM) run test-firefox

# Usage: $(call check,PRESET,ITS FOLDER,TESTS OF THE COMMAND)
define check
	cmake --preset $(1) --log-level=WARNING
	cmake --build --preset $(1) -j $(JOBS)
	ctest --preset $(1) -j $(JOBS)
	ODDSMITH=$(2)/oddsmith $(TOOLS)/pytest -n $(JOBS) $(3)
endef

COMMAND_TESTS := tests/command tests/oracle
SANITIZED := tests/command
test-all: SANITIZED := $(COMMAND_TESTS)

sanitize fuzz: export LSAN_OPTIONS = suppressions=$(CURDIR)/tests/leaks.txt:print_suppressions=0

sanitize: python-module
	@scripts/setup test clang
	$(call check,sanitize,build/sanitize,$(SANITIZED))
	$(TOOLS)/python tests/fuzz/run.py

fuzz:
	@scripts/setup test clang
	cmake --preset sanitize --log-level=WARNING
	cmake --build --preset sanitize --target fuzz -j $(JOBS)
	$(TOOLS)/python tests/fuzz/run.py --minutes $(or $(MINUTES),20) $(TARGETS)

fuzz-links:
	@scripts/setup web
	ODDSMITH_MINUTES=$(or $(MINUTES),20) $(NPM) test -- link-fuzz

lint:
	@scripts/setup lint
	cmake --preset files --log-level=WARNING $(WITH_PYTHON)
	$(CLANG_FORMAT) --dry-run --Werror $(CXX_FILES)
	$(TOOLS)/ruff check --no-cache .
	$(TOOLS)/ruff format --no-cache --check bench python scripts tests
	$(TOOLS)/mypy --cache-dir $(CACHE)/mypy
	shellcheck -x scripts/setup scripts/release toolchain/build toolchain/order_functions toolchain/*.sh .ci/run tests/windows/with_wine tests/windows/oddsmith
	$(CACHE)/actionlint/bin/actionlint .github/workflows/*.yml
	$(NPM) run lint
	printf '%s\n' $(filter-out %/windows.cpp,$(filter %.cpp,$(CXX_FILES))) | xargs -P $(JOBS) -n 1 $(CLANG_TIDY) -p build/files --quiet \
	  $(foreach folder,bindings cli include src,--extra-arg=-I$(CURDIR)/$(folder)) --extra-arg='-D__builtin_wasm_memory_size(memory)=1'
	$(CLANG_TIDY) --quiet cli/system/windows.cpp src/base/system/windows.cpp -- -std=c++20 --target=x86_64-w64-mingw32 -Icli -Isrc \
	  $(foreach folder,$(MINGW_CXX) $(MINGW_CXX)/x86_64-w64-mingw32,-isystem $(folder))

format:
	@scripts/setup lint
	$(CLANG_FORMAT) -i $(CXX_FILES)
	$(TOOLS)/ruff format --no-cache bench python scripts tests
	$(NPM) run format

test-all: lint sanitize test-flint3 test-threads test-install test-windows test-firefox test-print
	ODDSMITH_ROUNDS=10 $(MAKE) test

test-flint3: python-module
	@scripts/setup test flint3
	$(call check,flint3,build-flint3,$(COMMAND_TESTS))

test-threads: export TSAN_OPTIONS = suppressions=$(CURDIR)/tests/races.txt
test-threads: python-module
	@scripts/setup test clang flint3
	$(call check,threads,build/threads,$(COMMAND_TESTS))

test-windows: windows
	@scripts/setup test wine
	tests/windows/with_wine $(TOOLS)/pytest -n $(JOBS) $(PORTABLE_TESTS) tests/windows tests/command/test_cases.py

test-print: build
	@scripts/setup test typeset browser
	$(TOOLS)/pytest -n $(JOBS) tests/typeset

test-install: build release python-module
	$(TOOLS)/pytest tests/install
	ODDSMITH=build/standalone/oddsmith $(TOOLS)/pytest -n $(JOBS) $(COMMAND_TESTS)

bench: build standalone web
	@scripts/setup test bench
	cmake --preset release --log-level=WARNING $(WITH_PYTHON)
	cmake --build --preset release --target benchmarks _engine -j $(JOBS)
	ODDSMITH_PYTHON=$(TOOLS)/python $(CACHE)/peer/bin/python bench/main.py $(PARTS)

clean:
	rm -rf build build-* dist web/dist web/engine/dist web/node_modules
