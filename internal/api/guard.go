package api

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/tripsaga/tripsaga/internal/people"
)

// IsLoopback reports whether a host name or address means this machine.
func IsLoopback(host string) bool {
	addr, err := netip.ParseAddr(host)
	return err == nil && addr.IsLoopback() || strings.EqualFold(host, "localhost")
}

func (a *API) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		operator, status, detail := a.admit(r)
		if status == http.StatusUnauthorized {
			w.Header().Set("WWW-Authenticate", "Bearer")
		}
		if status != 0 {
			writeProblem(w, status, detail)
			return
		} else if operator != "" {
			r = r.WithContext(people.As(r.Context(), operator))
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

// admit returns the operator who calls /v1/admin, or the status with which a request is refused.
func (a *API) admit(r *http.Request) (operator string, status int, detail string) {
	path, office := r.URL.Path, a.Office
	console, admin := path == "/console" || strings.HasPrefix(path, "/console/"), strings.HasPrefix(path, "/v1/admin/")
	if !strings.HasPrefix(path, "/v1/") && path != "/metrics" && !console {
		return "", 0, ""
	}
	if detail := foreign(r); detail != "" && !office.HasAPIKey() {
		return "", http.StatusForbidden, detail
	}
	admitted := true
	switch {
	case (console || admin) && !office.OperatorsAllowed():
		return "", http.StatusNotFound, "the console and /v1/admin are off; start the server with --operator or --operator-key"
	case console: // it has a login of its own
	case strings.HasPrefix(path, "/v1/suppliers/"): // callbacks are signed instead
	case admin || path == "/metrics" && office.HasOperators():
		operator, admitted = office.Bearer(r.Context(), BearerOf(r), r.RemoteAddr)
	default:
		admitted = office.OpensAPI(BearerOf(r))
	}
	if !admitted {
		return "", http.StatusUnauthorized, "this call needs the header Authorization: Bearer, with the right key"
	}
	return operator, 0, ""
}

// foreign says why a request may come from a page in the user's browser, also one that rebinds its name to 127.0.0.1.
// Without a key, nothing else keeps those out.
func foreign(r *http.Request) string {
	if !IsLoopback((&url.URL{Host: r.Host}).Hostname()) {
		return "the Host header names another machine; set --api-key to serve other hosts"
	}
	if origin := r.Header.Get("Origin"); origin != "" && origin != "http://"+r.Host {
		return "requests from another Origin are refused"
	}
	return ""
}

// BearerOf returns a request's bearer token, or "".
func BearerOf(r *http.Request) string {
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return token
	}
	return ""
}
