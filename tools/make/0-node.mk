# The npm tools of tools/node. A rule that needs one depends on $(NODE_TOOLS) and runs it from $(NODE_BIN).
# The name makes this the first fragment to be read, since prerequisites are expanded as they are read.

NODE_TOOLS := tools/node/node_modules/.package-lock.json
NODE_BIN := tools/node/node_modules/.bin

$(NODE_TOOLS): tools/node/package-lock.json
	@command -v npm >/dev/null || tools/setup.sh nodejs npm
	cd tools/node && npm ci --prefer-offline --loglevel=error
