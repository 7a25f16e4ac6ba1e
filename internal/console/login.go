package console

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/tripsaga/tripsaga/internal/api"
)

const (
	cookieName    = "tripapi_operator"
	sessionLength = 12 * time.Hour
)

// session is an expiry time signed with the operator key, so any replica accepts it and a new key ends it.
func (c *console) session(expires string) string {
	mac := hmac.New(sha256.New, []byte(c.Keys.Operator))
	mac.Write([]byte("console session until " + expires))
	return expires + "." + hex.EncodeToString(mac.Sum(nil))
}

func (c *console) isOperator(r *http.Request) bool {
	if c.Keys.Operator == "" || api.Bears(r, c.Keys.Operator) {
		return true
	}
	cookie, err := r.Cookie(cookieName)
	if err != nil {
		return false
	}
	expires, _, _ := strings.Cut(cookie.Value, ".")
	seconds, err := strconv.ParseInt(expires, 10, 64)
	return err == nil && time.Now().Unix() < seconds && api.SameKey(cookie.Value, c.session(expires))
}

func (c *console) loggedIn(handle func(http.ResponseWriter, *http.Request) error) func(http.ResponseWriter, *http.Request) error {
	return func(w http.ResponseWriter, r *http.Request) error {
		if c.isOperator(r) {
			return handle(w, r)
		}
		next := "/console"
		if r.Method == http.MethodGet {
			next = r.URL.RequestURI()
		}
		return render(c, w, r, http.StatusUnauthorized, "login", "Log in", loginForm{Next: next})
	}
}

type loginForm struct {
	Next  string
	Wrong bool
}

func (c *console) loginPage(w http.ResponseWriter, r *http.Request) error {
	return render(c, w, r, http.StatusOK, "login", "Log in", loginForm{Next: "/console"})
}

func (c *console) login(w http.ResponseWriter, r *http.Request) error {
	next := r.PostForm.Get("next")
	if !strings.HasPrefix(next, "/console/") || strings.Contains(next, "..") {
		next = "/console"
	}
	if c.Keys.Operator != "" && !api.SameKey(strings.TrimSpace(r.PostForm.Get("key")), c.Keys.Operator) {
		return render(c, w, r, http.StatusUnauthorized, "login", "Log in", loginForm{next, true})
	}
	setCookie(w, r, c.session(strconv.FormatInt(time.Now().Add(sessionLength).Unix(), 10)), int(sessionLength.Seconds()))
	http.Redirect(w, r, next, http.StatusSeeOther)
	return nil
}

func (c *console) logout(w http.ResponseWriter, r *http.Request) error {
	setCookie(w, r, "", -1)
	http.Redirect(w, r, "/console/login", http.StatusSeeOther)
	return nil
}

func setCookie(w http.ResponseWriter, r *http.Request, value string, maxAge int) {
	http.SetCookie(w, &http.Cookie{
		Name: cookieName, Value: value, Path: "/console", MaxAge: maxAge, HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: strings.HasPrefix(r.Header.Get("Origin"), "https://"), // TLS ends at a proxy, but the browser says what it sees
	})
}
