# make abi            fails if the shared library breaks programs built for its soname; make test does too
# make abi-baseline   records the ABI anew, as a release must, unless it is broken (docs/library.md)
# make stack          prints the stack that each kind of call takes; BOARDS=N tries more random boards

# Its number has nothing to do with the version, and rises only if the ABI must break. tools/debian has it too.
SONAME := libshinpan.so.2
ABI_BASELINE := tools/abi/$(SONAME).abi

# The release's code, with the debugging information that abidiff reads whatever CFLAGS say.
FLAGS_abi := $(FLAGS_release) -g
ABI_LIBRARY = build/abi/install/$(SHARED_LIBRARY)
ABI_PACKAGES := abigail-tools

TEST_PACKAGES += $(ABI_PACKAGES)
E2E_NEEDS += abi-build

.PHONY: abi abi-baseline abi-build stack

abi-build:
	@tools/setup.sh gcc libc6-dev $(ABI_PACKAGES)
	@$(MAKE) $(JOBS) -s FLAVOUR=abi OUT=build/abi CC=gcc $(ABI_LIBRARY) build/abi/stack

abi: abi-build
	@tools/abi/abi.sh check $(ABI_LIBRARY) include/shinpan $(ABI_BASELINE)

abi-baseline: abi-build
	@tools/abi/abi.sh record $(ABI_LIBRARY) include/shinpan $(ABI_BASELINE)

stack: abi-build
	@build/abi/stack $(BOARDS)

$(OUT)/stack: $(OUT)/obj/tests/library/stack.o $(OUT)/libshinpan.a
	@$(LINK) -o $@ $^ $(LIBRARY_LIBS)
