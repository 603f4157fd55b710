# make lint checks all code; make format rewrites the C. Other fragments add to LINT_CHECKS and LINT_PACKAGES.

LINT_PACKAGES += clang-format clang-tidy flake8 mypy python3-numpy shellcheck
LINT_CHECKS += lint-layers lint-circles lint-headers

C_FILES = $(call find_files,src include tests tools docs,*.[ch])
TIDY_STAMPS = $(patsubst %,build/tidy/%.ok,$(filter %.c,$(C_FILES)))

.PHONY: lint lint-style format lint-format lint-layers lint-circles lint-headers lint-python lint-shell lint-tidy

# In the flavour of make test, whose objects are then not compiled again.
lint:
	@tools/setup.sh $(BUILD_PACKAGES) $(TEST_PACKAGES)
	@$(MAKE) $(JOBS) --output-sync --keep-going FLAVOUR=asan $(LINT_CHECKS)
	@$(if $(filter 12,$(THIS_DEBIAN)),$(MAKE),tools/in-debian.sh 12 make) lint-style

# No two versions of these tools agree, so make lint always takes those of Debian 12.
lint-style:
	@tools/setup.sh $(BUILD_PACKAGES) libcmocka-dev $(LINT_PACKAGES)
	@$(MAKE) $(JOBS) --output-sync --keep-going lint-format lint-python lint-shell lint-tidy

format:
	@clang-format -i $(C_FILES)

lint-format:
	@clang-format --dry-run --Werror $(C_FILES)

lint-layers:
	@$(PYTHON) tools/check_layers.py

lint-circles: $(LIBRARY_OBJECTS) $(PROGRAM_OBJECTS)
	@tools/check_circles.sh $^

# A name that two headers define fails here. A header with no guard is a template, which cannot stand alone.
lint-headers:
	@grep -l '^#ifndef .*_H$$' $(call find_files,include src,*.h) | sed 's/.*/#include "&"/' | \
	    $(CC) $(LANGUAGE) $(WARNINGS) -Werror -fsyntax-only -x c -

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
