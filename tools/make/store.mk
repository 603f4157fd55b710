# make test-postgresql   the tests of stored data again, and those of several processes, on a server of its own
#
# libpq is loaded only when it is used. Without its header, or with CPPFLAGS=-DSP_NO_POSTGRESQL, the program is
# built for SQLite alone.

BUILD_PACKAGES += libpq-dev nettle-dev
PROGRAM_LIBS += -lnettle
POSTGRESQL_PACKAGES := postgresql nginx-light
E2E_NEEDS += $(NODE_TOOLS)
STORED_DATA_TESTS := $(patsubst %,tests/e2e/test_%.py,rulings access audit appeals recovery slips rounds erasure durability frozen watchers cluster) \
    $(wildcard tests/e2e/test_games*.py)
STORE_TESTS := build/asan/tests/store/test_store build/asan/tests/store/test_find

.PHONY: test-postgresql

test-postgresql:
	@tools/setup.sh $(BUILD_PACKAGES) $(TEST_PACKAGES) $(POSTGRESQL_PACKAGES)
	@$(MAKE) $(JOBS) FLAVOUR=asan build/asan/shinpan $(STORE_TESTS) $(NODE_TOOLS)
	@$(PYTHON) -B tests/e2e/postgresql.py $(MAKE) FLAVOUR=asan $(STORE_TESTS:=.run) test-e2e \
	    E2E_NEEDS= E2E="$(STORED_DATA_TESTS)"
