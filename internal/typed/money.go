package typed

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/bojanz/currency"
	"golang.org/x/text/unicode/norm"

	"github.com/tripsaga/tripsaga/internal/trip"
)

// The ways to write a number. Commas and points may group thousands only where the other, or a second group, shows that they do.
var numbers = []*regexp.Regexp{
	regexp.MustCompile(`^(\d+)(?:\.(\d*)|,(\d{1,2}))?$`),
	regexp.MustCompile(`^(\d{1,3}(?:[ ']\d{3})+)(?:\.(\d+)|,(\d+))?$`),
	regexp.MustCompile(`^(\d{1,3}(?:,\d{3})+)\.(\d+)()$`),
	regexp.MustCompile(`^(\d{1,3}(?:\.\d{3})+),(\d+)()$`),
	regexp.MustCompile(`^(\d{1,3}(?:,\d{3}){2,})()()$`),
}

var grouping = strings.NewReplacer(" ", "", "'", "", ",", "", ".", "")

// Money reads an amount in a currency, such as 25 or 1,250.50, and returns its minor units.
// With no currency it reads a whole number of those.
func Money(text, code string) (int64, error) {
	digits, _ := currency.GetDigits(code)
	symbol, _ := currency.GetSymbol(code, currency.NewLocale("en"))
	text = strings.ToUpper(norm.NFKC.String(text))
	for _, mark := range []string{code, symbol} {
		text = strings.Replace(text, mark, "", 1)
	}
	for _, number := range numbers {
		parts := number.FindStringSubmatch(strings.TrimSpace(text))
		if parts == nil || len(parts[2]+parts[3]) > int(digits) {
			continue
		}
		fraction := parts[2] + parts[3]
		units, err := strconv.ParseInt(grouping.Replace(parts[1])+fraction+strings.Repeat("0", int(digits)-len(fraction)), 10, 64)
		if err == nil && units <= trip.MaxAmount {
			return units, nil
		}
	}
	return 0, fmt.Errorf("expected an amount such as %s", trip.Amount{Amount: 125050, Currency: code})
}
