package trip

import (
	"fmt"

	"github.com/bojanz/currency"
)

// KnownCurrency reports whether code is a current ISO 4217 currency.
func KnownCurrency(code string) bool { return code != "" && currency.IsValid(code) }

// Format writes an amount in the payment's currency, as "450.00 EUR".
func (p Payment) Format(minorUnits int64) string {
	amount, err := currency.NewAmountFromInt64(minorUnits, p.Currency)
	if err != nil { // the currency has been withdrawn since
		return fmt.Sprintf("%d minor units of %s", minorUnits, p.Currency)
	}
	return amount.String()
}
