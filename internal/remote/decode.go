package remote

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/tripsaga/tripsaga/internal/typed"
)

// AsTyped reads numbers and times as other programs write them.
var AsTyped = json.WithUnmarshalers(json.JoinUnmarshalers(json.UnmarshalFunc(readWhole), json.UnmarshalFunc(readInstant)))

// readWhole reads 450.0 as 450, as languages with one number type write it.
func readWhole(text []byte, n *int64) (err error) {
	if whole, fraction, _ := strings.Cut(string(text), "."); strings.Trim(fraction, "0") != "" {
		err = strconv.ErrSyntax
	} else if whole != "null" {
		*n, err = strconv.ParseInt(whole, 10, 64)
	}
	if err != nil {
		return errors.New("expected a whole number, with no exponent")
	}
	return nil
}

func readInstant(value []byte, at *time.Time) error {
	var text *string
	err := json.Unmarshal(value, &text)
	if err == nil && text != nil {
		*at, err = typed.Time(*text)
	}
	return err
}
