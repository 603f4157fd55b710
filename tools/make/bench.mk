# make bench prints one table from every tests/bench/bench_*.c and bench_*.py (docs/performance.md).
#   BENCH="library http"   runs only those
#   GAMES=FILE             takes the games from a JSON Lines file
#   KATAGO_MODEL=FILE      times the katago on PATH too, with this network

BENCH_PACKAGES += wrk gnugo time
BENCH_PROGRAMS = $(patsubst %.c,$(OUT)/%,$(wildcard $(patsubst %,tests/bench/bench_%.c,$(or $(BENCH),*))))
WORKLOAD := $(OUT)/workload/$(if $(GAMES),given,generated)
BENCH_PYTHON = SHINPAN_BINARY=$(abspath $(OUT)/shinpan) SHINPAN_WORKLOAD=$(WORKLOAD) PYTHONPATH=tests/e2e \
    $(PYTHON) -B

.PHONY: bench
bench:
	@tools/setup.sh $(BUILD_PACKAGES) $(TEST_PACKAGES) $(BENCH_PACKAGES)
	@$(MAKE) $(JOBS) -s $(OUT)/shinpan $(WORKLOAD)/sources.txt $(BENCH_PROGRAMS) $(BENCH_NEEDS) >&2
	@SHINPAN_COMPILER="$$($(CC) --version | head -n 1)" $(BENCH_PYTHON) tests/bench/run.py $(BENCH)

$(WORKLOAD)/sources.txt: tests/bench/workload.py tests/bench/generator.py $(if $(GAMES),FORCE) | $(OUT)/shinpan
	@$(BENCH_PYTHON) $< $(if $(GAMES),"$(GAMES)")
