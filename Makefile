LINT_VERSION := v2.15.0
LINT := $(CURDIR)/.tools/golangci-lint-$(LINT_VERSION)
VERSION := $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
DIST := tripapi-$(VERSION)-$(shell go env GOOS)-$(shell go env GOARCH)
TESTFLAGS ?=

.PHONY: help build test test-all test-race lint verify bench diagram dist

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-10s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

build: ## Build ./tripapi
	go build -o tripapi ./cmd/tripapi

test: ## Run the tests; those that need a server or a browser say that they are skipped
	go test $(TESTFLAGS) ./...

test-all: ## Run them with throwaway PostgreSQL, NATS and RabbitMQ servers
	scripts/test-servers run go test $(TESTFLAGS) ./...

test-race: ## The same under the race detector
	scripts/test-servers run go test -race $(TESTFLAGS) ./...

lint: $(LINT) ## Build, vet and lint both modules
	go build ./... && go vet ./... && $(LINT) run
	cd bench && go build -o /dev/null ./... && go vet ./... && $(LINT) run

verify: lint test ## Lint and test

bench: ## Compare tripapi with DBOS on SQLite
	cd bench && go run .

diagram: ## Redraw the state diagrams in docs/
	REDRAW=1 go test -p 1 -count=1 ./internal/saga ./internal/booking ./internal/payment -run Diagram

dist: ## Pack the binary, the docs and the deployment files into dist/
	rm -rf dist/$(DIST) && mkdir -p dist/$(DIST)
	CGO_ENABLED=1 go build -trimpath -ldflags '-s -w -X main.version=$(VERSION)' -o dist/$(DIST)/tripapi ./cmd/tripapi
	cp -r README.md CHANGELOG.md docs deploy dist/$(DIST)/
	tar -C dist -czf dist/$(DIST).tar.gz $(DIST) && rm -r dist/$(DIST)
	@echo dist/$(DIST).tar.gz

$(LINT):
	GOBIN=$(CURDIR)/.tools go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	mv .tools/golangci-lint $@
