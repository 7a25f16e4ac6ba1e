package trip

import (
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"slices"
	"strings"
)

// Suffix follows the trip's id in the id of a booking, charge or refund. So each id is fixed before any call, leads back
// to its trip without an index, and is at most 28 URL-safe characters.
type Suffix string

const suffixLength = 5

// On returns the whole id.
func (s Suffix) On(tripID string) string { return tripID + "-" + string(s) }

// SplitID undoes Suffix.On. It returns no trip id for text that is not such an id.
func SplitID(id string) (tripID string, suffix Suffix) {
	i := strings.LastIndexByte(id, '-')
	return id[:max(i, 0)], Suffix(id[i+1:])
}

// newSuffix derives a suffix from what is being asked for, rather than from a counter. A service that was restored from
// a backup then repeats an id only for the same request, where a counter would give a used id to a different one.
func (t *Trip) newSuffix(prefix, request string) Suffix {
	for try := 0; ; try++ {
		sum := sha256.Sum256(fmt.Append(nil, try, request))
		suffix := Suffix((prefix + strings.ToLower(base32.StdEncoding.EncodeToString(sum[:])))[:suffixLength])
		if !t.hasSuffix(suffix) {
			return suffix
		}
	}
}

func (t *Trip) hasSuffix(suffix Suffix) bool {
	return t.AnyLeg(func(leg *Leg) bool { return leg.Suffix == suffix }) || t.Charge(suffix) != nil ||
		slices.ContainsFunc(t.Refunds, func(r Refund) bool { return r.Suffix == suffix })
}
