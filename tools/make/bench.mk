# make bench prints one table from every tests/bench/bench_*.c and bench_*.py. BENCH picks some, as in
# BENCH="replay count". GAMES names a JSON Lines file of games to use instead of generated ones.

BENCH_PACKAGES += wrk
BENCH ?= $(sort $(patsubst bench_%,%,$(basename $(notdir $(wildcard tests/bench/bench_*.*)))))
BENCH_PROGRAMS = $(patsubst %.c,$(OUT)/%,$(wildcard $(BENCH:%=tests/bench/bench_%.c)))
BENCH_SCRIPTS = $(wildcard $(BENCH:%=tests/bench/bench_%.py))

.PHONY: bench
bench:
	@tools/setup.sh $(BUILD_PACKAGES) $(TEST_PACKAGES) $(BENCH_PACKAGES)
	@$(MAKE) $(JOBS) -s $(OUT)/shinpan $(BENCH_PROGRAMS) $(BENCH_NEEDS) >&2
	@printf '| %-58s | %12s | %-18s |\n|%060d|%013d:|%020d|\n' Work Figure Unit 0 0 0 | tr 0 -
	@export SHINPAN_BINARY=$(abspath $(OUT)/shinpan) SHINPAN_GAMES=$(GAMES); set -e; \
	    for program in $(BENCH_PROGRAMS); do $$program; done; \
	    for script in $(BENCH_SCRIPTS); do $(PYTHON) -B $$script; done
