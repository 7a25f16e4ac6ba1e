package trip

import "fmt"

// CheckErase says whether the trip's people may be erased.
func (t *Trip) CheckErase() error {
	if !t.Status.Settled() || t.Status.Live() {
		return fmt.Errorf("%w: the trip is %s, and only one that is aborted, cancelled or completed can be erased", ErrWrongState, t.Status)
	}
	return nil
}

// Erase drops all that may name a person, which includes what suppliers have said in their own words.
func (t *Trip) Erase() {
	t.Erased = true
	for i := range t.Changes {
		if t.Changes[i].Party = (Party{}); t.Changes[i].Charge != nil {
			t.Changes[i].Charge.Action = nil
		}
	}
	for i := range t.Legs {
		t.Legs[i].Details, t.Legs[i].Reason, t.Legs[i].HasDocuments = nil, "", false
	}
}

// Erase keeps only the order's reference and the legs' titles.
func (p *Papers) Erase() {
	p.Metadata, p.Party = nil, Party{}
	for i, leg := range p.Legs {
		p.Legs[i] = LegPapers{Title: leg.Title}
	}
}
