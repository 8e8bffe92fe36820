# A thin front for CMake. Every target first installs what it is missing.
CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/oddsmith
TOOLS := $(CACHE)/tools/bin
CLANG_FORMAT ?= clang-format-19
CLANG_TIDY ?= clang-tidy-19
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CXX_FILES = $(shell find src include cli tests bench -name "*.cpp" -o -name "*.h")
export ODDSMITH_CACHE := $(CACHE)
export PYTHONDONTWRITEBYTECODE := 1

.PHONY: run build test sanitize lint format test-all bench clean

run: build
	build/oddsmith 'd6! - d6!'

build:
	@scripts/setup build
	cmake --preset release --log-level=WARNING
	cmake --build --preset release --target oddsmith_command -j $(JOBS)

test: build
	@scripts/setup test
	cmake --build --preset release -j $(JOBS)
	ctest --preset release -j $(JOBS)
	$(TOOLS)/pytest -n $(JOBS)

sanitize:
	@scripts/setup test
	cmake --preset sanitize --log-level=WARNING
	cmake --build --preset sanitize -j $(JOBS)
	ctest --preset sanitize -j $(JOBS)
	ODDSMITH=build/sanitize/oddsmith $(TOOLS)/pytest -n $(JOBS)

lint:
	@scripts/setup lint
	cmake --preset release --log-level=WARNING
	$(CLANG_FORMAT) --dry-run --Werror $(CXX_FILES)
	$(TOOLS)/ruff check --no-cache .
	$(TOOLS)/ruff format --no-cache --check bench tests
	$(TOOLS)/mypy --cache-dir $(CACHE)/mypy
	shellcheck scripts/setup .ci/run
	printf '%s\n' $(filter %.cpp,$(CXX_FILES)) | xargs -P $(JOBS) -n 1 $(CLANG_TIDY) -p build --quiet

format:
	@scripts/setup lint
	$(CLANG_FORMAT) -i $(CXX_FILES)
	$(TOOLS)/ruff format --no-cache bench tests

# The random tests run for ten times as long.
test-all: lint sanitize
	ODDSMITH_ROUNDS=10 $(MAKE) test

bench: build
	@scripts/setup bench
	cmake --build --preset release --target benchmarks -j $(JOBS)
	$(CACHE)/peer/bin/python bench/main.py $(PARTS)

clean:
	rm -rf build
