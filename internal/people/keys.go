// Package people is who may do what, and who did: keys, operators' sessions, and the audit trail.
package people

import (
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Nameless is the name of whoever has an --operator-key, or needs none.
const Nameless = "operator"

// Keys says who may call. With none, everything is open to this machine alone.
type Keys struct {
	api       []string
	operators []operator
}

type operator struct{ name, key string }

var operatorName = regexp.MustCompile(`^[\p{L}\p{N}][\p{L}\p{M}\p{N} .@_'-]{0,63}$`)

// NewKeys reads the flags. named is NAME=KEY pairs. Its errors never repeat a key.
func NewKeys(api, nameless, named []string) (k Keys, err error) {
	if k.api, err = tidy(api); err != nil {
		return k, err
	}
	if nameless, err = tidy(nameless); err != nil {
		return k, err
	}
	for _, key := range nameless {
		k.operators = append(k.operators, operator{Nameless, key})
	}
	for _, pair := range named {
		name, key, _ := strings.Cut(pair, "=")
		o := operator{strings.TrimSpace(name), strings.TrimSpace(key)}
		if !operatorName.MatchString(o.name) || strings.Trim(o.key, "=") == "" {
			return k, errors.New("--operator: expected NAME=KEY, with a name of up to 64 letters, digits, spaces, dots, dashes and @")
		}
		if other, taken := k.Operator(o.key); taken && other != o.name {
			return k, fmt.Errorf("--operator: %s and %s have the same key, so the audit trail could not tell them apart", other, o.name)
		}
		k.operators = append(k.operators, o)
	}
	return k, nil
}

// tidy ignores space around a key, such as the CR of a file saved on Windows. An empty flag is no key.
func tidy(given []string) (keys []string, err error) {
	for _, key := range given {
		if trimmed := strings.TrimSpace(key); trimmed != "" {
			keys = append(keys, trimmed)
		} else if key != "" {
			return nil, errors.New("--api-key and --operator-key must not be blank")
		}
	}
	return keys, nil
}

// HasAPIKey reports whether /v1/trips needs a key.
func (k Keys) HasAPIKey() bool { return len(k.api) > 0 }

// HasOperators reports whether /v1/admin and the console need one.
func (k Keys) HasOperators() bool { return len(k.operators) > 0 }

// OperatorsAllowed is false when there is an API key but no operator: the server may then be reachable by anyone.
func (k Keys) OperatorsAllowed() bool { return k.HasOperators() || !k.HasAPIKey() }

// OpensAPI reports whether a key will do for /v1/trips.
func (k Keys) OpensAPI(given string) bool {
	return !k.HasAPIKey() || slices.ContainsFunc(k.api, func(key string) bool { return same(given, key) })
}

// Operator returns whose key it is.
func (k Keys) Operator(given string) (name string, found bool) {
	return k.find(func(key string) bool { return same(given, key) })
}

func (k Keys) find(fits func(key string) bool) (name string, found bool) {
	if i := slices.IndexFunc(k.operators, func(o operator) bool { return fits(o.key) }); i >= 0 {
		return k.operators[i].name, true
	}
	return "", false
}

// same compares in constant time.
func same(given, key string) bool {
	a, b := sha256.Sum256([]byte(strings.TrimSpace(given))), sha256.Sum256([]byte(key))
	return subtle.ConstantTimeCompare(a[:], b[:]) == 1
}
