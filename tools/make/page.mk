# The page has no build step. These are its checks, and what its tests and those of docs/games.md need.

TEST_PACKAGES += chromium firefox-esr jq
E2E_NEEDS += $(NODE_TOOLS)
LINT_CHECKS += lint-page

SCRIPTS := $(wildcard src/page/*.js tests/e2e/*.mjs tests/page/*.mjs tools/page/*.mjs)

.PHONY: lint-page
lint-page: build/api.d.ts
	@$(NODE_BIN)/tsc -p tools/page/tsconfig.json
	@$(NODE_BIN)/eslint --max-warnings 0 --config tools/page/eslint.config.mjs $(SCRIPTS)
	@$(NODE_BIN)/prettier --log-level warn --print-width 110 --check $(SCRIPTS) tests/e2e/*.mts src/page/*.css

# The page's types are the API's, so a change to one that breaks the other fails here.
build/api.d.ts: api/openapi.yaml $(NODE_TOOLS)
	@$(NODE_BIN)/openapi-typescript $< -o $@ >/dev/null
