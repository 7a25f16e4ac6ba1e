package trip

import (
	"fmt"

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
