.PHONY: site test test-browser test-r bench dist clean

# Writes the flagship report to public/.
site:
	go run ./cmd/imprint build

test:
	go test ./...

# Needs Chromium, fonts for Chinese, Japanese and Arabic, and npm.
test-browser:
	cd browser && npm ci --no-audit --no-fund
	go test -tags browser -count=1 -timeout 20m ./browser

# Needs Rscript with the package survey; see docs/samples.md.
test-r:
	go test -count=1 -timeout 30m ./internal/figures -run AgreeWithR -v -designs 300

# Needs hugo, duckdb and Rscript; see docs/performance.md.
bench:
	go run ./bench

dist:
	go run ./internal/dist

clean:
	rm -rf dist browser/node_modules
