package main

import (
	"slices"
	"strings"
)

// atomically joins operations into one transaction, so that no saga sees what lies between them.
func atomically(operations ...operation) operation {
	var names []string
	var dos, undos []action
	for _, op := range operations {
		names, dos = append(names, op.name), append(dos, op.do)
		if op.undo != nil {
			undos = append(undos, op.undo)
		}
	}
	slices.Reverse(undos)
	return operation{strings.Join(names, " + "), inOrder(dos), inOrder(undos)}
}

func inOrder(actions []action) action {
	return func(t turn) error {
		for _, act := range actions {
			if err := act(t); err != nil {
				return err
			}
		}
		return nil
	}
}
