.PHONY: site test test-race lint-js test-browser test-r bench dist clean

# Everything compiles as an installed Imprint does, so the tests of installing need not compile it all again.
export CGO_ENABLED = 0
export GOFLAGS := $(shell go env GOFLAGS) -trimpath

# Writes the flagship report to public/.
site:
	go run ./cmd/imprint build

# .ci/run vets all the code, so the tests need not.
test:
	go test -vet=off ./...

# The packages that share work among goroutines, and the commands that drive them. Needs a C compiler.
test-race: export CGO_ENABLED = 1
test-race:
	go test -vet=off -race ./internal/base/diag ./internal/base/outdir ./internal/input/dataset ./internal/compute/engine \
		./internal/compute/rowexpr ./internal/robots/crawl ./internal/render/bundle ./internal/build/preview \
		./internal/store/history ./internal/store/verifyweb ./internal/render/page
	go test -vet=off -race ./cmd/imprint -run 'TestEditions|TestGallery|TestFromInitToAFreshClone|TestTampering|TestRunAtOnce|TestWhichVersionsAreCompared'

tools/browser/node_modules/.package-lock.json: tools/browser/package-lock.json
	cd tools/browser && npm ci --no-audit --no-fund

# Needs npm.
lint-js: tools/browser/node_modules/.package-lock.json
	tools/browser/node_modules/.bin/eslint --config tools/browser/eslint.config.mjs templates internal
	tools/browser/node_modules/.bin/tsc --project tools/browser

# Needs Chromium, Firefox, fonts for Chinese, Japanese and Arabic, and npm.
test-browser: tools/browser/node_modules/.package-lock.json
	go test -tags browser -count=1 -timeout 20m ./tools/browser

# Needs Rscript with the packages survey, epitools and haven, and duckdb; see docs/development/tests.md.
test-r:
	go test -count=1 -timeout 30m ./internal/compute/engine -run AgreeWithR -v -designs 300
	go test -count=1 -timeout 30m ./internal/input/convert -run AgreeWith -v -files 132

# Needs hugo, duckdb, Rscript and soffice; see docs/reference/performance.md.
bench:
	go run ./tools/bench

dist:
	go run ./tools/dist

clean:
	rm -rf dist tools/browser/node_modules
