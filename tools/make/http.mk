# make test-tsan   the end-to-end tests under ThreadSanitizer
# make soak        ten minutes of mixed good and bad traffic; SOAK_SECONDS and SOAK_RATE change that

TEST_PACKAGES += openssl libfaketime
E2E_NEEDS += $(OUT)/shinpan-failing build/tools/promtool
BENCH_NEEDS += $(OUT)/bare-server
LINT_CHECKS += lint-openapi
SOAK_SECONDS ?= 600
SOAK_RATE ?= 200

.PHONY: test-tsan soak lint-openapi

# ThreadSanitizer cannot start in the widest address randomisation of recent kernels.
test-tsan:
	@tools/setup.sh $(BUILD_PACKAGES) $(TEST_PACKAGES)
	@$$(setarch -R true 2>/dev/null && echo setarch -R) $(MAKE) $(JOBS) FLAVOUR=tsan test-e2e

soak: all
	@tools/setup.sh $(TEST_PACKAGES)
	SHINPAN_BINARY=$(abspath $(OUT)/shinpan) $(PYTHON) -B tests/e2e/soak.py $(SOAK_SECONDS) $(SOAK_RATE)

lint-openapi: $(NODE_TOOLS)
	@REDOCLY_TELEMETRY=off REDOCLY_SUPPRESS_UPDATE_NOTICE=true CI=true $(NODE_BIN)/redocly lint \
	    --config tools/node/redocly.yaml --format stylish api/openapi.yaml

# The program with an allocator that fails on demand.
$(OUT)/shinpan-failing: $(call objects,src/main.c tests/e2e/failing_allocator.c) $(OUT)/program.a $(OUT)/libshinpan.a
	@$(LINK) -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc -o $@ $^ $(PROGRAM_LIBS) $(LIBRARY_LIBS)

$(OUT)/bare-server: $(call objects,tests/bench/bare_server.c)
	@$(LINK) -o $@ $^ -lmicrohttpd

# Unpacked and not installed, since installing the package would start a Prometheus server.
build/tools/promtool:
	@mkdir -p $(@D)
	@if command -v promtool >/dev/null; then ln -s "$$(command -v promtool)" $@; \
	elif (cd $(@D) && apt-get download -qq prometheus); then \
	    dpkg-deb --fsys-tarfile $(@D)/prometheus_*.deb | tar -xm -C $(@D) --strip-components=3 ./usr/bin/promtool; \
	    rm $(@D)/prometheus_*.deb; \
	else echo "Cannot get promtool, so the test that needs it is skipped." >&2; fi
