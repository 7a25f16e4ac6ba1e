package main

import "github.com/tripsaga/tripsaga/examples/internal/demo"

// lostUpdate has 50 deposited and 30 withdrawn from 100, which should leave 120.
func lostUpdate() []demo.Scene {
	withdrawal := saga{"withdrawal", []operation{withdraw(30)}}
	return []demo.Scene{
		interleave("Lost update: the deposit overwrites the withdrawal",
			saga{"deposit", []operation{read, writeSeenPlus(50)}}, withdrawal),
		interleave("Commutative updates: additions give 120 in either order",
			saga{"deposit", []operation{read, credit(50)}}, withdrawal),
		interleave("Reread value: the deposit notices the change, and fails instead",
			saga{"deposit", []operation{read, atomically(checkUnchanged, writeSeenPlus(50))}}, withdrawal),
	}
}
