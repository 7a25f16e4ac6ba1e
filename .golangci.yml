version: "2"
run:
  build-tags: [live]
linters:
  default: standard
  enable: [copyloopvar, errorlint, misspell, nolintlint, rowserrcheck, unconvert, usestdlibvars, wastedassign]
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
  exclusions:
    presets: [std-error-handling]
    rules:
      - linters: [usestdlibvars]
        path: _test\.go|^bench/
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/tripsaga/tripsaga]
issues:
  max-same-issues: 0
  max-issues-per-linter: 0
