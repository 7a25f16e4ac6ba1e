// Package shop holds the tables, messages and choreographed participants of the orders example.
package shop

import "embed"

// Schemas holds the migrations of each table, in schema/<table>.
//
//go:embed schema
var Schemas embed.FS

// Refusal is a definite no, as opposed to a fault that a retry may cure.
type Refusal string

func (r Refusal) Error() string { return string(r) }
