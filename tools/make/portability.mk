# make test-debian   builds on whichever of Debian 12 and 13 this system is not, and runs the HTTP tests there,
#                    since one has libmicrohttpd 0.9.75 and the other 1.0
# make test-arm64    the library's tests on arm64, under qemu-user
# make test-clang    builds with Clang, scores a game with that, and checks the library's stack, as phones use Clang
# The first two run in tools/in-debian.sh, which needs root.

HTTP_TESTS := $(patsubst %,tests/e2e/test_%.py,protocol serving overload fairness watchers observing)

.PHONY: test-debian test-http test-arm64 test-library test-clang

test-debian:
	@set -e; for version in $(filter-out $(THIS_DEBIAN),12 13); do tools/in-debian.sh $$version make test-http; done

test-http:
	@tools/setup.sh $(BUILD_PACKAGES) $(PYTEST_PACKAGES) curl openssl
	@$(MAKE) $(JOBS) test-e2e E2E_NEEDS= E2E="$(HTTP_TESTS)"

FLAGS_arm64 := $(FLAGS_release)
ifeq ($(FLAVOUR),arm64)
override CC := aarch64-linux-gnu-gcc
EMULATOR := qemu-aarch64
PROGRAM_OBJECTS :=
PROGRAM_LIBS :=
endif

test-arm64:
	@tools/in-debian.sh 13 sh -c 'dpkg --add-architecture arm64 && \
	    tools/setup.sh gcc-aarch64-linux-gnu libc6-dev-arm64-cross libcmocka-dev:arm64 qemu-user && \
	    make $(JOBS) --output-sync --keep-going FLAVOUR=arm64 test-library'

test-library: $(filter $(foreach layer,$(LIBRARY_LAYERS),$(OUT)/tests/$(layer)/%),$(UNIT_TESTS:=.run))

test-clang:
	@$(MAKE) CC=clang OUT=build/clang
	build/clang/shinpan score docs/examples/game.sgf >/dev/null
	@$(MAKE) CC=clang OUT=build/clang build/clang/stack
	build/clang/stack
