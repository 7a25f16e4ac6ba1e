package trip

// EntryType is what a line of the ledger records.
type EntryType string

// The types of entry. A refund that fails has both its entries, in whichever order the provider told of them.
const (
	ChargeEntry       EntryType = "charge"
	RefundEntry       EntryType = "refund"
	RefundFailedEntry EntryType = "refund_failed"
	ChargebackEntry   EntryType = "chargeback"
	FeeEntry          EntryType = "fee"
	LossEntry         EntryType = "loss"
)

// Entry is one line of the ledger. An amount below zero corrects an earlier line.
type Entry struct {
	Type EntryType
	// Of is the charge, refund or booking. A loss has none.
	Of     Suffix
	Amount int64
	// Leg is the id of a fee's leg, and Reference the provider's or the supplier's.
	Leg, Reference string
}

// Books returns the trip's ledger, with one line for each thing.
func (t *Trip) Books() (books []Entry) {
	add := func(entry Entry) {
		if entry.Amount != 0 {
			books = append(books, entry)
		}
	}
	for _, charge := range t.Charges() {
		if charge.Captured() {
			add(Entry{Type: ChargeEntry, Of: charge.Suffix, Amount: charge.Amount, Reference: charge.Reference})
			add(Entry{Type: ChargebackEntry, Of: charge.Suffix, Amount: charge.Chargeback, Reference: charge.Reference})
		}
	}
	for i := range t.Legs {
		leg := &t.Legs[i]
		add(Entry{Type: FeeEntry, Of: leg.Suffix, Amount: leg.Fee, Leg: leg.ID, Reference: leg.Reference})
	}
	for _, refund := range t.Refunds {
		failed := refund.State == RefundBounced || refund.State == RefundReplaced
		if failed || refund.State == RefundMade {
			add(Entry{Type: RefundEntry, Of: refund.Suffix, Amount: refund.Amount, Reference: refund.Reference})
		}
		if failed {
			add(Entry{Type: RefundFailedEntry, Of: refund.Suffix, Amount: refund.Amount, Reference: refund.Reference})
		}
	}
	add(Entry{Type: LossEntry, Amount: t.Money().Loss})
	return books
}

// Difference returns the lines that turn one state of the books into the next.
func Difference(before, after []Entry) (lines []Entry) {
	type thing struct {
		EntryType
		Suffix
	}
	earlier := map[thing]int64{}
	for _, entry := range before {
		earlier[thing{entry.Type, entry.Of}] = entry.Amount
	}
	for _, entry := range after {
		key := thing{entry.Type, entry.Of}
		if entry.Amount -= earlier[key]; entry.Amount != 0 {
			lines = append(lines, entry)
		}
		delete(earlier, key)
	}
	for _, entry := range before {
		if _, gone := earlier[thing{entry.Type, entry.Of}]; gone {
			entry.Amount = -entry.Amount
			lines = append(lines, entry)
		}
	}
	return lines
}
