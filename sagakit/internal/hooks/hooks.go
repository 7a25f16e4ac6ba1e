// Package hooks keeps what is to happen when a transaction ends.
package hooks

// List implements AfterCommit and AfterRollback of store.Tx.
type List struct{ committed, undone []func() }

// AfterCommit implements store.Tx.
func (l *List) AfterCommit(fn func()) { l.committed = append(l.committed, fn) }

// AfterRollback implements store.Tx.
func (l *List) AfterRollback(fn func()) { l.undone = append(l.undone, fn) }

// Run calls those that fit the error with which the transaction ended.
func (l *List) Run(err error) {
	due := l.committed
	if err != nil {
		due = l.undone
	}
	for _, fn := range due {
		fn()
	}
}
