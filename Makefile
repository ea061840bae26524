.PHONY: site test lint-js test-browser test-r bench dist clean

# Writes the flagship report to public/.
site:
	go run ./cmd/imprint build

test:
	go test ./...

browser/node_modules/.package-lock.json: browser/package-lock.json
	cd browser && npm ci --no-audit --no-fund

# Needs npm.
lint-js: browser/node_modules/.package-lock.json
	browser/node_modules/.bin/eslint --config browser/eslint.config.mjs templates internal
	browser/node_modules/.bin/tsc --project browser

# Needs Chromium, Firefox, fonts for Chinese, Japanese and Arabic, and npm.
test-browser: browser/node_modules/.package-lock.json
	go test -tags browser -count=1 -timeout 20m ./browser

# Needs Rscript with the package survey; see docs/samples.md.
test-r:
	go test -count=1 -timeout 30m ./internal/figures -run AgreeWithR -v -designs 300

# Needs hugo, duckdb, Rscript and soffice; see docs/performance.md.
bench:
	go run ./bench

dist:
	go run ./internal/dist

clean:
	rm -rf dist browser/node_modules
