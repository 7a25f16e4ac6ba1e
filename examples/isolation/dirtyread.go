package main

import "github.com/tripsaga/tripsaga/examples/internal/demo"

// riskyAmount is the smallest cheque whose loss the bank will not risk.
const riskyAmount = 50

// dirtyRead has a withdrawal count on a cheque that then bounces.
func dirtyRead() []demo.Scene {
	withdrawal := saga{"withdrawal", []operation{withdraw(550)}}
	return []demo.Scene{
		interleave("Dirty read: the withdrawal spends a credit that is then undone",
			saga{"deposit", []operation{credit(500), clearBadCheque}}, withdrawal),
		interleave("Pessimistic view: the credit comes after the step that can fail",
			saga{"deposit", []operation{clearBadCheque, credit(500)}}, withdrawal),
		interleave("By value: a small cheque takes the saga, and the bank bears the risk",
			depositByValue(10), saga{"withdrawal", []operation{withdraw(105)}}),
		interleave("By value: a large cheque takes one ACID transaction",
			depositByValue(500), withdrawal),
	}
}

func depositByValue(amount int) saga {
	operations := []operation{credit(amount), clearBadCheque}
	if amount >= riskyAmount {
		operations = []operation{atomically(operations...)}
	}
	return saga{"deposit", operations}
}
