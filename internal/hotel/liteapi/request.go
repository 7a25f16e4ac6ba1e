package liteapi

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/trip"
)

type newPrebook struct {
	OfferID       string `json:"offerId"`
	UsePaymentSDK bool   `json:"usePaymentSdk"`
}

// prebook is an offer as it stands now. If the rate has sold out, LiteAPI puts a similar one in its place.
type prebook struct {
	ID                  string  `json:"prebookId"`
	Price               decimal `json:"price"`
	Currency            string  `json:"currency"`
	Difference          decimal `json:"priceDifferencePercent"`
	CancellationChanged bool    `json:"cancellationChanged"`
	BoardChanged        bool    `json:"boardChanged"`
	RoomTypes           []struct {
		Rates []struct {
			Room int `json:"occupancyNumber"`
		} `json:"rates"`
	} `json:"roomTypes"`
}

// check says why the offer is not what was asked for. With no limit, its price may not have risen at all.
func (p prebook) check(limit trip.Amount) error {
	switch price, err := p.Price.in(p.Currency); {
	case err != nil:
		return fmt.Errorf("the price cannot be read: %w", err)
	case price.Exceeds(limit):
		return fmt.Errorf("the price is now %s, and the limit is %s", price, limit)
	case limit == trip.Amount{} && p.Difference.positive():
		return fmt.Errorf("the price has risen by %s%% to %s, and the leg has no maxCost", p.Difference, price)
	case p.CancellationChanged:
		return errors.New("the offer's cancellation terms have changed")
	case p.BoardChanged:
		return errors.New("the offer's meals have changed")
	}
	return nil
}

type newBooking struct {
	PrebookID       string   `json:"prebookId"`
	ClientReference string   `json:"clientReference"`
	Holder          person   `json:"holder"`
	Guests          []person `json:"guests"`
	Payment         struct {
		Method string `json:"method"`
	} `json:"payment"`
}

type person struct {
	Room      int    `json:"occupancyNumber,omitzero"`
	FirstName string `json:"firstName"`
	LastName  string `json:"lastName"`
	Email     string `json:"email"`
	Phone     string `json:"phone"`
}

// newBooking names one guest for each room: the travellers in their order, and the holder once they have run out.
func (s *Supplier) newBooking(call booking.Call, request booking.Request, priced prebook) (wanted newBooking, err error) {
	if wanted.Holder, err = holderOf(request.Party); err != nil {
		return wanted, err
	}
	wanted.PrebookID, wanted.ClientReference, wanted.Payment.Method = priced.ID, call.BookingID, s.paidBy
	for i, room := range priced.rooms() {
		guest := wanted.Holder
		if i < len(request.Travellers) {
			t := request.Travellers[i]
			guest = person{0, strings.TrimSpace(t.GivenName), strings.TrimSpace(t.FamilyName), cmp.Or(t.Email, guest.Email), cmp.Or(t.Phone, guest.Phone)}
		}
		guest.Room = room
		wanted.Guests = append(wanted.Guests, guest)
	}
	return wanted, priced.check(request.MaxCost)
}

func (p prebook) rooms() (numbers []int) {
	for _, roomType := range p.RoomTypes {
		for _, rate := range roomType.Rates {
			numbers = append(numbers, cmp.Or(rate.Room, len(numbers)+1))
		}
	}
	if numbers == nil {
		return []int{1}
	}
	return numbers
}

// holderOf returns who answers for the booking, or a trip.InvalidError: the customer, with the first traveller filling gaps.
func holderOf(party trip.Party) (person, error) {
	lacks := func(field, what string) (person, error) {
		return person{}, trip.InvalidError{Field: field, Cause: "LiteAPI needs " + what}
	}
	var first trip.Traveller
	for i, t := range party.Travellers {
		if strings.TrimSpace(t.GivenName) == "" {
			return lacks(fmt.Sprintf("travellers[%d].givenName", i), "both names of each guest")
		} else if strings.TrimSpace(t.FamilyName) == "" {
			return lacks(fmt.Sprintf("travellers[%d].familyName", i), "both names of each guest")
		} else if i == 0 {
			first = t
		}
	}
	holder := person{
		FirstName: strings.TrimSpace(first.GivenName), LastName: strings.TrimSpace(first.FamilyName),
		Email: cmp.Or(party.Customer.Email, first.Email), Phone: strings.TrimSpace(cmp.Or(party.Customer.Phone, first.Phone)),
	}
	if names := strings.Fields(party.Customer.Name); len(names) > 1 {
		holder.FirstName, holder.LastName = strings.Join(names[:len(names)-1], " "), names[len(names)-1]
	}
	switch {
	case holder.LastName == "":
		return lacks("travellers", "a traveller, or a customer with a first and a last name")
	case holder.Email == "":
		return lacks("customer.email", "an address, here or as the first traveller's")
	case holder.Phone == "":
		return lacks("customer.phone", "a number, here or as the first traveller's")
	}
	return holder, nil
}
