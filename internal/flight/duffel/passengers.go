package duffel

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/unicode/norm"

	"github.com/tripsaga/tripsaga/internal/trip"
)

type passenger struct {
	Title      string `json:"title"`
	Gender     string `json:"gender"`
	GivenName  string `json:"given_name"`
	FamilyName string `json:"family_name"`
	BornOn     string `json:"born_on"`
	Email      string `json:"email"`
	Phone      string `json:"phone_number"`
	particulars
}

// particulars is what a traveller's details may say, in Duffel's own words.
type particulars struct {
	ID       string         `json:"id"`
	InfantID string         `json:"infant_passenger_id,omitempty"`
	Identity jsontext.Value `json:"identity_documents,omitzero"`
	Loyalty  jsontext.Value `json:"loyalty_programme_accounts,omitzero"`
}

var (
	titles  = []string{"mr", "ms", "mrs", "miss", "dr"}
	genders = map[string]string{"m": "m", "male": "m", "f": "f", "female": "f"}
	// Airlines take ASCII, Latin-1 and Latin Extended-A letters, but for a few.
	ticketName = regexp.MustCompile(`^[-' A-Za-zÀ-ÖØ-öø-ſ]+$`)
	unticketed = "ÆæĲĳŒœÞþÐð"
	e164       = regexp.MustCompile(`^\+[1-9]\d{6,14}$`)
	spacing    = regexp.MustCompile(`\(0\)|[\s\p{Z}\p{Pd}./()]`)
)

// passengersOf returns the travellers as Duffel wants them, or a trip.InvalidError. The customer's email and phone do for all.
func passengersOf(party trip.Party) (passengers []passenger, err error) {
	if len(party.Travellers) == 0 {
		return nil, trip.InvalidError{Field: "travellers", Cause: "Duffel needs one for each passenger of the offer"}
	}
	for i, t := range party.Travellers {
		p := passenger{
			Title: strings.Trim(strings.ToLower(t.Title), ". "), Gender: genders[strings.ToLower(strings.TrimSpace(t.Gender))],
			GivenName: tidyName(t.GivenName), FamilyName: tidyName(t.FamilyName), BornOn: t.BornOn,
			Email: cmp.Or(t.Email, party.Customer.Email), Phone: tidyPhone(cmp.Or(t.Phone, party.Customer.Phone)),
		}
		field, need := p.lacks()
		if t.Details != nil && json.Unmarshal(t.Details, &p.particulars) != nil {
			field, need = "details", "an object, whose id and infant_passenger_id are text"
		}
		if field != "" {
			return nil, trip.InvalidError{Field: fmt.Sprintf("travellers[%d].%s", i, field), Cause: "Duffel needs " + need}
		}
		passengers = append(passengers, p)
	}
	return passengers, nil
}

func tidyName(name string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(norm.NFC.String(name), "’", "'")), " ")
}

func tidyPhone(phone string) string {
	phone = spacing.ReplaceAllString(norm.NFKC.String(phone), "")
	if rest, international := strings.CutPrefix(phone, "00"); international {
		return "+" + rest
	}
	return phone
}

func fitsTicket(name string) bool {
	return ticketName.MatchString(name) && !strings.ContainsAny(name, unticketed)
}

func (p passenger) lacks() (field, need string) {
	const latinName = "this name in Latin letters, as in the passport's machine-readable lines"
	switch {
	case !fitsTicket(p.GivenName):
		return "givenName", latinName
	case !fitsTicket(p.FamilyName):
		return "familyName", latinName
	case p.BornOn == "":
		return "bornOn", "a date of birth"
	case !slices.Contains(titles, p.Title):
		return "title", "one of " + strings.Join(titles, ", ")
	case p.Gender == "":
		return "gender", "m or f"
	case p.Email == "":
		return "email", "an address, here or as the customer's"
	case !e164.MatchString(p.Phone):
		return "phone", "a number with its country code, such as +44 20 8016 0509, here or as the customer's"
	}
	return "", ""
}

// seat is a passenger of an offer. The search gave it an age or a type, and perhaps a name.
type seat struct {
	ID         string `json:"id"`
	Type       string `json:"type"`
	Age        *int   `json:"age"`
	GivenName  string `json:"given_name"`
	FamilyName string `json:"family_name"`
}

func (s seat) age() int {
	if s.Age != nil {
		return *s.Age
	}
	return map[string]int{"adult": 40, "": 40, "child": 10}[s.Type]
}

func (s seat) onALap() bool { return s.Type == "infant_without_seat" || s.Type == "" && s.age() < 2 }

// assignSeats gives each passenger one of the offer's ids: the one in their details, the one with their name, or else by age.
func assignSeats(passengers []passenger, offered offer) error {
	if len(passengers) != len(offered.Passengers) {
		return fmt.Errorf("the offer is for %d passengers, and the trip has %d travellers", len(offered.Passengers), len(passengers))
	}
	free := slices.SortedStableFunc(slices.Values(offered.Passengers), func(a, b seat) int { return b.age() - a.age() })
	slices.SortStableFunc(passengers, func(a, b passenger) int { return strings.Compare(a.BornOn, b.BornOn) })
	for _, fits := range []func(passenger, seat) bool{
		func(p passenger, s seat) bool { return p.ID == s.ID },
		func(p passenger, s seat) bool {
			return p.ID == "" && strings.EqualFold(p.GivenName+" "+p.FamilyName, s.GivenName+" "+s.FamilyName)
		},
		func(p passenger, _ seat) bool { return p.ID == "" },
	} {
		for i, p := range passengers {
			if at := slices.IndexFunc(free, func(s seat) bool { return fits(p, s) }); at >= 0 {
				passengers[i].ID = free[at].ID
				free = slices.Delete(free, at, at+1)
			}
		}
	}
	switch {
	case len(free) > 0:
		return errors.New("a traveller's details name a passenger that the offer does not have")
	case offered.NeedsIdentity && slices.ContainsFunc(passengers, func(p passenger) bool { return p.Identity == nil }):
		return errors.New("this offer needs identity_documents in each traveller's details")
	}
	seatInfants(passengers, offered.Passengers)
	return nil
}

// seatInfants puts each infant that has no lap yet on that of the oldest passenger who has none.
func seatInfants(passengers []passenger, seats []seat) {
	for _, infant := range seats {
		if !infant.onALap() || slices.ContainsFunc(passengers, func(p passenger) bool { return p.InfantID == infant.ID }) {
			continue
		}
		if lap := slices.IndexFunc(passengers, func(p passenger) bool { return p.InfantID == "" && p.ID != infant.ID }); lap >= 0 {
			passengers[lap].InfantID = infant.ID
		}
	}
}
