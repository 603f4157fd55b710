# make         build/shinpan            make test   every test, under ASan and UBSan
# make run     serve on port 8080       make lint   formatting, static analysis and layering
# The other targets are in tools/make/. Each installs the Debian packages that it needs.

.DEFAULT_GOAL := all
MAKEFLAGS += --no-builtin-rules --no-print-directory
JOBS := $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc 2>/dev/null || echo 2))
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
THIS_DEBIAN = $(shell . /etc/os-release && [ "$$ID" = debian ] && echo "$$VERSION_ID")

BUILD_PACKAGES := gcc $(filter clang,$(CC)) libc6-dev libmicrohttpd-dev libcjson-dev libsqlite3-dev libsodium-dev \
    libqrencode-dev libutf8proc-dev zlib1g-dev
PYTEST_PACKAGES := python3-pytest python3-yaml python3-jsonschema
TEST_PACKAGES := libcmocka-dev $(PYTEST_PACKAGES) curl zbar-tools

# A flavour is one way of compiling everything, in a folder of its own.
FLAVOUR ?= release
OUT := build$(if $(filter release,$(FLAVOUR)),,/$(FLAVOUR))
CFLAGS ?= -O2 -g
# GCC needs these to vectorise at -O2, as Clang does unasked.
VECTORISE := $(if $(findstring clang,$(shell $(CC) --version 2>&1)),,-ftree-vectorize -fvect-cost-model=dynamic -fpeel-loops)
FLAGS_release := $(CFLAGS) $(VECTORISE) -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2 -fstack-protector-strong \
    -fstack-clash-protection
FLAGS_asan := -O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer \
    -DSP_ARENA_PIECEWISE
FLAGS_tsan := -O1 -g1 -fsanitize=thread

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wformat=2 \
    -Wundef $(if $(CI),-Werror)
LANGUAGE = -std=c11 -D_GNU_SOURCE -Iinclude -Isrc -Itests $(CPPFLAGS)
# No fused multiply-add: a ruling must not depend on the processor that made it.
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(FLAGS_$(FLAVOUR)) -ffp-contract=off -fPIC -fvisibility=hidden \
    -fno-semantic-interposition -pthread
LINK = $(CC) $(FLAGS_$(FLAVOUR)) -pthread -Wl,--as-needed,-z,relro,-z,now,-z,noexecstack $(LDFLAGS)
LIBRARY_LIBS := -lm
PROGRAM_LIBS := -lmicrohttpd -lcjson -lsqlite3 -lsodium -lqrencode -lutf8proc -lz

find_files = $(sort $(shell find $(wildcard $(1)) -name node_modules -prune -o -name '$(2)' -print))
LIBRARY_LAYERS := base rules life finish formats referee
LIBRARY_SOURCES := $(call find_files,$(LIBRARY_LAYERS:%=src/%),*.c)
PROGRAM_SOURCES := $(filter-out $(LIBRARY_SOURCES) src/main.c,$(call find_files,src,*.c))
LIBRARY_FILES := $(call find_files,src/life,*.bin)
PROGRAM_FILES := $(sort $(wildcard migrations/*/*.sql api/openapi.yaml src/page/*.*))
objects = $(patsubst %.c,$(OUT)/obj/%.o,$(1))
LIBRARY_OBJECTS := $(call objects,$(LIBRARY_SOURCES) sp_library_files.c)
PROGRAM_OBJECTS := $(call objects,$(PROGRAM_SOURCES) sp_program_files.c)

UNIT_TESTS := $(patsubst %.c,$(OUT)/%,$(call find_files,tests,test_*.c))
SUPPORT_OBJECTS := $(call objects,$(wildcard tests/support/*.c))

include $(wildcard tools/make/*.mk)

.PHONY: all run test test-unit test-e2e clean FORCE
.SECONDARY:
.DELETE_ON_ERROR:

all:
	@tools/setup.sh $(BUILD_PACKAGES)
	@$(MAKE) $(JOBS) $(OUT)/shinpan

run: all
	@exec $(OUT)/shinpan serve

test:
	@tools/setup.sh $(BUILD_PACKAGES) $(TEST_PACKAGES)
	@$(MAKE) $(JOBS) --output-sync FLAVOUR=asan test-unit build/asan/shinpan
	@$(MAKE) $(JOBS) FLAVOUR=asan test-e2e

test-unit: $(UNIT_TESTS:=.run)

$(OUT)/tests/%.run: $(OUT)/tests/% FORCE
	@$(EMULATOR) $<

# E2E picks tests, as in: make FLAVOUR=asan test-e2e E2E=tests/e2e/test_score.py
E2E ?= tests/e2e
test-e2e: $(OUT)/shinpan $(E2E_NEEDS)
	SHINPAN_BINARY=$(abspath $<) $(PYTHON) -B -m pytest -q -p no:cacheprovider $(E2E)

clean:
	rm -rf build

$(OUT)/shinpan: $(call objects,src/main.c) $(OUT)/program.a $(OUT)/libshinpan.a
	@echo "link    $@"
	@$(LINK) -o $@ $^ $(PROGRAM_LIBS) $(LIBRARY_LIBS)

$(OUT)/tests/%: $(OUT)/obj/tests/%.o $(OUT)/support.a $(OUT)/program.a $(OUT)/libshinpan.a
	@mkdir -p $(@D)
	@$(LINK) -o $@ $^ -lcmocka $(PROGRAM_LIBS) $(LIBRARY_LIBS)

$(OUT)/libshinpan.a: $(LIBRARY_OBJECTS)
$(OUT)/program.a: $(PROGRAM_OBJECTS)
$(OUT)/support.a: $(SUPPORT_OBJECTS)
$(OUT)/%.a:
	@rm -f $@ && $(AR) qcs $@ $^

$(OUT)/obj/%.o: %.c
	@mkdir -p $(@D)
	@echo "compile $<"
	@$(COMPILE) -MMD -MP -c -o $@ $<

$(OUT)/obj/sp_library_files.o: $(LIBRARY_FILES)
$(OUT)/obj/sp_program_files.o: $(PROGRAM_FILES)
$(OUT)/obj/sp_%_files.o: tools/embed.sh
	@mkdir -p $(@D)
	@tools/embed.sh sp_$*_files $(sort $(filter-out tools/embed.sh,$^)) | $(COMPILE) -x c -c -o $@ -

-include $(if $(wildcard $(OUT)/obj),$(call find_files,$(OUT)/obj,*.d))
