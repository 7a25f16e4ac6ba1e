package api

import (
	"cmp"
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// Keys says who may call. With neither key, everything is open to this machine alone.
type Keys struct{ API, Operator string }

// OperatorsAllowed is false when there is an API key but no operator key: the server may then be reachable by anyone.
func (k Keys) OperatorsAllowed() bool { return k.Operator != "" || k.API == "" }

// IsLoopback reports whether a host name or address means this machine.
func IsLoopback(host string) bool {
	addr, err := netip.ParseAddr(host)
	return err == nil && addr.IsLoopback() || strings.EqualFold(host, "localhost")
}

// SameKey compares in constant time. It ignores space around a key, such as the CR of a file saved on Windows.
func SameKey(given, key string) bool {
	a, b := sha256.Sum256([]byte(strings.TrimSpace(given))), sha256.Sum256([]byte(strings.TrimSpace(key)))
	return subtle.ConstantTimeCompare(a[:], b[:]) == 1
}

func (k Keys) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if status, detail := k.refusal(r); status != 0 {
			if status == http.StatusUnauthorized {
				w.Header().Set("WWW-Authenticate", "Bearer")
			}
			writeProblem(w, status, detail)
			return
		}
		if _, err := url.ParseQuery(r.URL.RawQuery); err != nil { // a filter that is dropped would match everything
			writeProblem(w, http.StatusBadRequest, "the query cannot be read: "+err.Error())
			return
		}
		if strings.HasPrefix(r.URL.Path, "/v1/") && meansJSON(r.Header.Get("Content-Type")) {
			r.Header.Set("Content-Type", "application/json")
		}
		next.ServeHTTP(w, r)
	})
}

// meansJSON also takes the content types that tools send when they are not told any.
func meansJSON(contentType string) bool {
	mediaType, _, _ := strings.Cut(strings.ToLower(contentType), ";")
	return slices.Contains([]string{"application/json", "application/x-www-form-urlencoded", "text/plain"}, strings.TrimSpace(mediaType))
}

func (k Keys) refusal(r *http.Request) (status int, detail string) {
	path, key := r.URL.Path, k.API
	console := path == "/console" || strings.HasPrefix(path, "/console/")
	if !strings.HasPrefix(path, "/v1/") && path != "/metrics" && !console {
		return 0, ""
	}
	// Without a key, only these checks keep out a page in the user's browser, also one that rebinds its name to 127.0.0.1.
	if k.API == "" {
		if !IsLoopback((&url.URL{Host: r.Host}).Hostname()) {
			return http.StatusForbidden, "the Host header names another machine; set --api-key to serve other hosts"
		}
		if origin := r.Header.Get("Origin"); origin != "" && origin != "http://"+r.Host {
			return http.StatusForbidden, "requests from another Origin are refused"
		}
	}
	switch {
	case strings.HasPrefix(path, "/v1/suppliers/"):
		key = "" // callbacks are signed instead
	case path == "/metrics":
		key = cmp.Or(k.Operator, k.API)
	case (console || strings.HasPrefix(path, "/v1/admin/")) && !k.OperatorsAllowed():
		return http.StatusNotFound, "the console and /v1/admin are off; start the server with --operator-key"
	case console:
		key = "" // it has a login of its own
	case strings.HasPrefix(path, "/v1/admin/"):
		key = k.Operator
	}
	if key != "" && !Bears(r, key) {
		return http.StatusUnauthorized, "this call needs the header Authorization: Bearer, with the right key"
	}
	return 0, ""
}

// Bears reports whether a request has key as its bearer token.
func Bears(r *http.Request, key string) bool {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return strings.EqualFold(scheme, "Bearer") && SameKey(token, key)
}
