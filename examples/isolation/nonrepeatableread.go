package main

import "github.com/tripsaga/tripsaga/examples/internal/demo"

// nonRepeatableRead has a statement read the balance twice.
func nonRepeatableRead() []demo.Scene {
	return []demo.Scene{
		interleave("Non-repeatable read: the statement sees two balances",
			saga{"statement", []operation{read, readAgain}},
			saga{"withdrawal", []operation{withdraw(30)}}),
		interleave("Semantic lock: the withdrawal is refused while the statement holds the account",
			saga{"statement", []operation{atomically(lock, read), atomically(readAgain, unlock)}},
			saga{"withdrawal", []operation{atomically(lock, withdraw(30), unlock)}}),
	}
}
