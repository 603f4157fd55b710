# make npm   build/shinpan-VERSION.tgz: the referee as WebAssembly, with its loader and types (docs/npm.md)

NPM_PACKAGES := clang-19 lld-19 wasi-libc libclang-rt-19-dev-wasm32 libc6-dev dpkg-dev
NPM_ARCHIVE := build/shinpan-$(VERSION).tgz
NPM_FOLDER := build/npm
NPM_SCRIPTS := $(wildcard tools/npm/*.js)
CJSON := build/wasm/cjson

TEST_PACKAGES += $(NPM_PACKAGES)
E2E_NEEDS += $(NPM_ARCHIVE)
BENCH_NEEDS += $(if $(filter npm,$(or $(BENCH),npm)),$(NPM_ARCHIVE))
LINT_CHECKS += lint-npm

# Only the module has src/wasm, and it takes from wire no more than the linker finds a use for.
PROGRAM_OBJECTS := $(filter-out $(OUT)/obj/src/wasm/%,$(PROGRAM_OBJECTS))
WASM_SOURCES := $(LIBRARY_SOURCES) $(filter-out src/wire/stored/%,$(call find_files,src/json src/wire src/wasm,*.c))
WASM_OBJECTS := $(patsubst %.c,build/wasm/obj/%.o,$(WASM_SOURCES) $(CJSON)/cJSON.c sp_library_files.c)

# Not Debian 12's default, Clang 14, which can move a load that fills a vector past a later store. It returns zeros for
#     int x = *p; *p = 0; return (vector){x, x, x, x};
WASM_CC := clang-19 --target=wasm32-wasi -O2 -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext
# An instance has one thread, so its variables are all that thread's.
WASM_COMPILE = $(WASM_CC) $(LANGUAGE) -D_Thread_local= -isystem $(dir $(CJSON)) -ffp-contract=off -fvisibility=hidden
# The stack lies first in memory, so that an overflow traps and cannot spoil an answer.
WASM_LINK := $(WASM_CC) -mexec-model=reactor -s -Wl,--stack-first,-z,stack-size=1048576

.PHONY: npm lint-npm

npm:
	@tools/setup.sh $(NPM_PACKAGES)
	@$(MAKE) $(JOBS) $(NPM_ARCHIVE)
	@echo $(NPM_ARCHIVE)

$(CJSON)/cJSON.c:
	@tools/npm/fetch-source.sh cjson $(CJSON)

build/wasm/obj/src/formats/%.o: WASM_COMPILE += $(foreach name,iconv iconv_open iconv_close,-D$(name)=sp_wasm_$(name))
build/wasm/obj/%.o: %.c tools/make/npm.mk | $(CJSON)/cJSON.c
	@mkdir -p $(@D)
	@echo "compile $< for WebAssembly"
	@$(WASM_COMPILE) $(if $(filter src/%,$<),$(WARNINGS)) -MMD -MP -c -o $@ $<

build/wasm/obj/sp_library_files.o: tools/embed.sh $(LIBRARY_FILES)
	@mkdir -p $(@D)
	@tools/embed.sh sp_library_files $(LIBRARY_FILES) | $(WASM_COMPILE) -x c -c -o $@ -

build/wasm/shinpan.wasm: $(WASM_OBJECTS)
	@$(WASM_LINK) -o $@ $^

# The declarations are written from the loader's own annotations, which this also checks.
$(NPM_ARCHIVE): build/wasm/shinpan.wasm build/api.d.ts $(wildcard tools/npm/*) docs/npm.md LICENSE $(NODE_TOOLS)
	@rm -rf $(NPM_FOLDER) && mkdir -p $(NPM_FOLDER)
	@cp build/wasm/shinpan.wasm build/api.d.ts $(NPM_SCRIPTS) LICENSE $(NPM_FOLDER)
	@sed -E 's/\[([^]]*)\]\([^):]*\)/\1/g' docs/npm.md >$(NPM_FOLDER)/README.md
	@sed 's/"0.0.0"/"$(VERSION)"/' tools/npm/package.json >$(NPM_FOLDER)/package.json
	@tools/npm/notices.sh $(CJSON) "$$($(WASM_CC) -print-libgcc-file-name)" >$(NPM_FOLDER)/NOTICES
	@$(NODE_BIN)/tsc -p tools/npm/tsconfig.json
	@cd $(NPM_FOLDER) && npm pack --silent --pack-destination .. >/dev/null

lint-npm: $(NODE_TOOLS)
	@$(NODE_BIN)/eslint --max-warnings 0 --config tools/page/eslint.config.mjs $(NPM_SCRIPTS) tests/npm/*.mjs \
	    tests/bench/*.mjs
	@$(NODE_BIN)/prettier --log-level warn --print-width 110 --check $(NPM_SCRIPTS) tests/npm/*.m?s tests/bench/*.mjs

-include $(if $(wildcard build/wasm/obj),$(call find_files,build/wasm/obj,*.d))
