package main

import (
	"errors"
	"fmt"

	"github.com/tripsaga/tripsaga/sagakit/steps"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// turn is what an operation has to work with.
type turn struct {
	store.Tx
	saga string
	seen int // the balance as of the saga's previous step
}

type action func(turn) error

// operation is one local transaction on the account. undo is nil if there is nothing to undo.
type operation struct {
	name     string
	do, undo action
}

var (
	// Every step hands the balance to the next, so a read has nothing more to do.
	read      = operation{name: "read", do: func(turn) error { return nil }}
	readAgain = operation{name: "read again", do: read.do}

	// The lock is a mark in a row, not a database lock: it binds only the sagas that ask for it.
	lock = operation{name: "lock", undo: unlock.do, do: func(t turn) error {
		return t.updateOrRefuse("the account is locked", "UPDATE account SET locked_by = ? WHERE locked_by IS NULL", t.saga)
	}}
	unlock = operation{name: "unlock", do: func(t turn) error {
		return t.update("UPDATE account SET locked_by = NULL WHERE locked_by = ?", t.saga)
	}}

	checkUnchanged = operation{name: "reread", do: func(t turn) error {
		now, err := t.balance()
		if err == nil && now != t.seen {
			return steps.Refuse(fmt.Errorf("the balance went from %d to %d", t.seen, now))
		}
		return err
	}}

	clearBadCheque = operation{name: "clear cheque", do: func(turn) error { return steps.Refuse(errors.New("it bounced")) }}
)

func writeSeenPlus(amount int) operation {
	return operation{name: fmt.Sprintf("write what was read plus %d", amount), do: func(t turn) error {
		return t.update("UPDATE account SET balance = ?", t.seen+amount)
	}}
}

func credit(amount int) operation {
	return operation{name: fmt.Sprintf("credit %d", amount), do: add(amount), undo: add(-amount)}
}

func withdraw(amount int) operation {
	return operation{name: fmt.Sprintf("withdraw %d", amount), undo: add(amount), do: func(t turn) error {
		return t.updateOrRefuse("not enough money", "UPDATE account SET balance = balance - ? WHERE balance >= ?", amount, amount)
	}}
}

func add(amount int) action {
	return func(t turn) error { return t.update("UPDATE account SET balance = balance + ?", amount) }
}

func (t turn) balance() (int, error) {
	return store.Value[int](t.QueryRow("SELECT balance FROM account"))
}

func (t turn) update(statement string, args ...any) error {
	_, err := t.Exec(statement, args...)
	return err
}

func (t turn) updateOrRefuse(reason, statement string, args ...any) error {
	changed, err := t.Exec(statement, args...)
	if err == nil && changed == 0 {
		return steps.Refuse(errors.New(reason))
	}
	return err
}
