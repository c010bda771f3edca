# `make bench`, or `make bench AREAS="chapters verify"`. PYTHON must have the peers that
# docs/performance.md names. Each tests/bench/NAME.c is built as $(BUILD)/tests/bench/NAME.
PYTHON ?= python3
BENCH_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/bench/*.c))

.PHONY: bench
bench: $(BUILD)/fieldwork $(BENCH_PROGRAMS)
	@$(PYTHON) tests/bench/run.py $(AREAS)
