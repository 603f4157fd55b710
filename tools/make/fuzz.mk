# make fuzz runs each libFuzzer target in turn, under ASan and UBSan, and stops at the first finding.
# FUZZ picks targets, as in FUZZ="sgf gtp". A target starts from tests/fuzz/seeds/TARGET and from what its
# earlier runs left in build/fuzz/corpus. A finding is saved in build/fuzz.

FUZZ ?= $(notdir $(wildcard tests/fuzz/seeds/*))
FUZZ_SECONDS ?= 300
FUZZ_PACKAGES := clang libclang-rt-dev

FLAGS_fuzz := $(FLAGS_asan) -fsanitize=fuzzer-no-link
ifeq ($(FLAVOUR),fuzz)
override CC := clang
# Tracing every comparison of the model and the search would leave no time for the parsers.
$(OUT)/obj/src/life/%.o $(OUT)/obj/src/finish/%.o: FLAGS_fuzz := $(FLAGS_asan)
endif

# The file formats share one program, and an OGS record is a JSON request.
fuzz_program = $(OUT)/fuzz_$(if $(filter sgf gib ngf ugf diagram,$(1)),record,$(1:ogs=request))

.PHONY: fuzz fuzz-programs
fuzz:
	@tools/setup.sh $(BUILD_PACKAGES) $(FUZZ_PACKAGES)
	@$(MAKE) $(JOBS) FLAVOUR=fuzz fuzz-programs
	@set -e; for target in $(FUZZ); do $(MAKE) FLAVOUR=fuzz fuzz-$$target; done

fuzz-programs: $(foreach target,$(FUZZ),$(call fuzz_program,$(target)))

fuzz-%:
	@mkdir -p $(OUT)/corpus/$*
	$(call fuzz_program,$*) -max_total_time=$(FUZZ_SECONDS) -max_len=2048 -timeout=25 -verbosity=0 \
	    -print_final_stats=1 -dict=tests/fuzz/words.dict -artifact_prefix=$(OUT)/$*- \
	    $(OUT)/corpus/$* tests/fuzz/seeds/$*

$(OUT)/fuzz_%: $(OUT)/obj/tests/fuzz/fuzz_%.o $(OUT)/obj/tests/support/records.o $(OUT)/program.a $(OUT)/libshinpan.a
	@echo "link    $@"
	@$(LINK) -fsanitize=fuzzer -o $@ $^ $(PROGRAM_LIBS) $(LIBRARY_LIBS)
