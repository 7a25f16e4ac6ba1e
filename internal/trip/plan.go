package trip

import (
	"encoding/json"
	"time"
)

// Plan is what the customer asked for.
type Plan struct {
	Rules
	Party
	Legs      []LegPlan
	Amount    int64     // 0 for a trip without payment
	EndsAt    time.Time // with FixedEnd
	Reference string
	Metadata  json.RawMessage `json:",omitzero"`
}

// Booking returns the plan as the trip's first change.
func (p Plan) Booking() ChangePlan {
	return ChangePlan{Add: p.Legs, Party: p.Party, Payment: Amount{p.Amount, p.Currency}}
}

// ChangePlan is what a change asks for.
type ChangePlan struct {
	Add  []LegPlan
	Drop []string
	// Payment may leave its currency to the trip.
	Payment          Amount
	Refund           *int64
	Party            Party
	Key, Fingerprint []byte
	Sandbox          bool
}

// Goodwill reports whether the change only gives money back.
func (p ChangePlan) Goodwill() bool { return len(p.Add)+len(p.Drop) == 0 && p.Payment.Amount == 0 }

// MovesMoney reports whether the change asks for a charge or a refund.
func (p ChangePlan) MovesMoney() bool {
	return p.Payment.Amount > 0 || p.Refund != nil && *p.Refund > 0
}

// LegPlan is one thing to book. Only Kind and Code are needed.
type LegPlan struct {
	ID        string
	Kind      Kind
	Supplier  string
	Code      string
	Title     string
	Essential bool
	Price     *int64
	MaxCost   Amount
	Details   json.RawMessage `json:",omitzero"`
	Terms
	Offsets Offsets `json:",omitzero"`
}

// Offsets is how many seconds east of UTC the request wrote a leg's times, so that mail can give them as the customer knows them.
type Offsets struct {
	Start int `json:"start,omitzero"`
	End   int `json:"end,omitzero"`
}

func (p LegPlan) leg() Leg {
	leg := Leg{Kind: p.Kind, Code: p.Code, Essential: p.Essential, Price: p.Price, MaxCost: p.MaxCost, Details: p.Details, Terms: p.Terms}
	if p.Supplier != string(p.Kind) {
		leg.Supplier = p.Supplier
	}
	return leg
}

// Party is who a trip is for.
type Party struct {
	Customer   Contact     `json:"customer,omitzero"`
	Travellers []Traveller `json:"travellers,omitzero"`
}

// Contact is who books and pays.
type Contact struct {
	Name  string `json:"name,omitempty"`
	Email string `json:"email,omitempty"`
	Phone string `json:"phone,omitempty"`
}

// Traveller is one person who travels.
type Traveller struct {
	Title      string          `json:"title,omitempty"`
	GivenName  string          `json:"givenName,omitempty"`
	FamilyName string          `json:"familyName,omitempty"`
	BornOn     string          `json:"bornOn,omitempty"`
	Gender     string          `json:"gender,omitempty"`
	Email      string          `json:"email,omitempty"`
	Phone      string          `json:"phone,omitempty"`
	Details    json.RawMessage `json:"details,omitzero"`
}

// Papers is what the customer and the suppliers have said that no rule reads. It is kept beside the Trip, so that the
// saga stays small however much there is.
type Papers struct {
	Reference string          `json:"reference,omitempty"`
	Metadata  json.RawMessage `json:"metadata,omitzero"`
	Party
	// Legs is by place in Trip.Legs. It may stop short of legs that have none.
	Legs []LegPapers `json:"legs,omitzero"`
}

// LegPapers is the same for one leg.
type LegPapers struct {
	Title     string          `json:"title,omitempty"`
	Details   json.RawMessage `json:"details,omitzero"`
	Documents json.RawMessage `json:"documents,omitzero"`
	Offsets   Offsets         `json:"offsets,omitzero"`
}

// Papers returns the papers that a trip begins with.
func (p Plan) Papers() Papers {
	papers := Papers{Reference: p.Reference, Metadata: p.Metadata, Party: p.Party}
	papers.Add(0, p.Legs)
	return papers
}

// Add files the papers of new legs, the first of which has that place.
func (p *Papers) Add(first int, legs []LegPlan) {
	for i, leg := range legs {
		if leg.Title != "" || leg.Details != nil || leg.Offsets != (Offsets{}) {
			*p.Of(first + i) = LegPapers{Title: leg.Title, Details: leg.Details, Offsets: leg.Offsets}
		}
	}
}

// Of returns the papers of the leg at a place, and makes room for them if need be.
func (p *Papers) Of(place int) *LegPapers {
	for len(p.Legs) <= place {
		p.Legs = append(p.Legs, LegPapers{})
	}
	return &p.Legs[place]
}
