package trip

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"unicode/utf8"
)

// Storable reports whether every store can hold text as it is.
func Storable(text string) bool { return utf8.ValidString(text) && !strings.ContainsRune(text, 0) }

// Indexable returns text itself or, if it is too long for an index, its hash.
func Indexable(text string) string {
	const limit = 1100 // room for any reference
	if len(text) <= limit {
		return text
	}
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}
