# The programs that must read back what Shinpan writes.

TEST_PACKAGES += gnugo
E2E_NEEDS += $(NODE_TOOLS)
BENCH_NEEDS += $(NODE_TOOLS)
