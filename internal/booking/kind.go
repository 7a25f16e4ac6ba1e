package booking

import (
	"strings"

	"github.com/tripsaga/tripsaga/internal/trip"
)

// Kind is what is particular to one kind of leg.
type Kind struct {
	// Name is a lower-case word. It is also the default name of the kind's supplier, and of a trip's first such leg.
	Name trip.Kind
	// Essential is whether a trip is pointless without such a leg, unless the request says otherwise.
	Essential bool
}

// Event returns the stored name of one of the kind's events, such as FlightBooked.
func (k Kind) Event(what Happening) string { return title(k.Name) + string(what) }

// CodeKey returns the name of the key that finds every saga on one of the kind's products, such as flightCode.
func (k Kind) CodeKey() string { return string(k.Name) + "Code" }

func title(kind trip.Kind) string {
	first := min(len(kind), 1)
	return strings.ToUpper(string(kind[:first])) + string(kind[first:])
}

// Name is what messages and the history call a leg.
type Name struct {
	Kind trip.Kind `json:"kind"`
	// ID is empty if it is the kind's name.
	ID string `json:"id,omitempty"`
}

// NameOf returns a leg's name.
func NameOf(leg *trip.Leg) Name {
	if leg.ID == string(leg.Kind) {
		return Name{Kind: leg.Kind}
	}
	return Name{leg.Kind, leg.ID}
}

// noted begins a note with the leg's id, where the message's kind does not say which leg is meant.
func (n Name) noted(note string) string {
	if n.ID == "" {
		return note
	}
	return strings.TrimSpace("[" + n.ID + "] " + note)
}

// SplitNote undoes that, for a line of the history.
func SplitNote(line string) (legID, note string) {
	if id, rest, found := strings.Cut(line, "]"); found && strings.HasPrefix(id, "[") {
		return id[1:], strings.TrimSpace(rest)
	}
	return "", line
}
