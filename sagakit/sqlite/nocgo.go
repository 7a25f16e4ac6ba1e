//go:build !cgo

package sqlite

// Without cgo the driver would fail only at first use. This stops the build, and says why.
var _ int = "SQLite needs cgo: install a C compiler and set CGO_ENABLED=1"
