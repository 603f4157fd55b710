# make lint checks all code; make format rewrites the C. Other fragments add to LINT_CHECKS and LINT_PACKAGES.

LINT_PACKAGES += clang-format clang-tidy flake8 mypy python3-numpy shellcheck
LINT_CHECKS += lint-format lint-layers lint-python lint-shell lint-tidy

C_FILES = $(call find_files,src include tests tools docs,*.[ch])
TIDY_STAMPS = $(patsubst %,build/tidy/%.ok,$(filter %.c,$(C_FILES)))

.PHONY: lint format lint-format lint-layers lint-python lint-shell lint-tidy

lint:
	@tools/setup.sh $(BUILD_PACKAGES) $(TEST_PACKAGES) $(LINT_PACKAGES)
	@$(MAKE) $(JOBS) --output-sync --keep-going $(LINT_CHECKS)

format:
	@clang-format -i $(C_FILES)

lint-format:
	@clang-format --dry-run --Werror $(C_FILES)

lint-layers:
	@$(PYTHON) tools/check_layers.py

lint-python:
	@$(PYTHON) -m flake8 $(call find_files,tools tests,*.py)
	@$(PYTHON) -m mypy --strict --ignore-missing-imports --allow-subclassing-any --no-warn-return-any \
	    --cache-dir build/mypy $(call find_files,tools,*.py)

lint-shell:
	@shellcheck .ci/run $(call find_files,tools tests,*.sh)

lint-tidy: $(TIDY_STAMPS)

build/tidy/%.ok: % .clang-tidy
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(LANGUAGE) 2>$@.log || { cat $@.log; exit 1; }
	@$(CC) $(LANGUAGE) -MM -MP -MT $@ -MF $@.d $< && touch $@

-include $(if $(wildcard build/tidy),$(call find_files,build/tidy,*.d))
