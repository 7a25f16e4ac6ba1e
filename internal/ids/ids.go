// Package ids derives the ids that suppliers see from a trip's id, so that they are fixed before any call
// and lead back to the trip without an index.
package ids

import (
	"strings"
	"time"

	"github.com/oklog/ulid/v2"
)

// For returns the id of one part of a trip ("flight", "payment", "refund", …): at most 28 URL-safe characters.
func For(tripID, part string) string { return tripID + "-" + part[:1] }

// Trip undoes For, and reports whether id belongs to that part.
func Trip(id, part string) (string, bool) { return strings.CutSuffix(id, For("", part)) }

// Time returns when a trip's id was made, which is when its request arrived.
func Time(tripID string) time.Time {
	id, _ := ulid.Parse((tripID + strings.Repeat("0", ulid.EncodedSize))[:ulid.EncodedSize]) // each is the start of a ULID
	return id.Timestamp()
}
