package trip

import (
	"fmt"
	"strings"

	"github.com/bojanz/currency"
)

// MaxAmount is the largest number that JSON carries exactly everywhere.
const MaxAmount = 1<<53 - 1

// Amount is minor units of an ISO 4217 currency.
type Amount struct {
	Amount   int64  `json:"amount"`
	Currency string `json:"currency"`
}

// KnownCurrency reports whether code is a current ISO 4217 currency.
func KnownCurrency(code string) bool { return code != "" && currency.IsValid(code) }

// String writes the amount as "450.00 EUR".
func (a Amount) String() string {
	amount, err := currency.NewAmountFromInt64(a.Amount, a.Currency)
	switch {
	case a.Currency == "":
		return fmt.Sprintf("%d minor units", a.Amount)
	case err != nil: // the currency has been withdrawn since
		return fmt.Sprintf("%d minor units of %s", a.Amount, a.Currency)
	}
	return amount.String()
}

// ReadAmount reads a vendor's decimal, such as 450.5, and rounds it to the currency's minor units.
func ReadAmount(decimal, code string) (Amount, error) {
	code = strings.ToUpper(code)
	exact, err := currency.NewAmount(decimal, code)
	if err != nil {
		return Amount{}, err
	}
	minorUnits, err := exact.Int64()
	if err != nil || minorUnits < 0 || minorUnits > MaxAmount {
		return Amount{}, fmt.Errorf("%s %s is below zero or too large", decimal, code)
	}
	return Amount{minorUnits, code}, nil
}

// Exceeds reports whether the amount is not known to be within a limit. The zero Amount is no limit.
func (a Amount) Exceeds(limit Amount) bool {
	return limit != Amount{} && (a.Currency != limit.Currency || a.Amount > limit.Amount)
}
