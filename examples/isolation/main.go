// Isolation makes three anomalies happen between two sagas on one account, and then prevents each.
package main

import (
	"slices"

	"github.com/tripsaga/tripsaga/examples/internal/demo"
)

func main() { demo.Main(slices.Concat(lostUpdate(), dirtyRead(), nonRepeatableRead())...) }
