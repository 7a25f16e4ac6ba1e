package console

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"
)

const noticeCookie = "sagakit_notice"

// Notice says what an action came to. It is shown once, on the next page, so that no reload or bookmark claims it again.
type Notice struct {
	Text string
	// Done is false if the action turned out to change nothing.
	Done bool
}

// Redirect sends the browser on to a page, with a notice for it.
func Redirect(w http.ResponseWriter, r *http.Request, to string, n Notice) {
	setNotice(w, strconv.FormatBool(n.Done)+":"+url.QueryEscape(n.Text), 60)
	http.Redirect(w, r, to, http.StatusSeeOther)
}

// TakeNotice returns the notice that is waiting, if any, and removes it.
func TakeNotice(w http.ResponseWriter, r *http.Request) (n Notice) {
	if cookie, err := r.Cookie(noticeCookie); err == nil {
		done, text, _ := strings.Cut(cookie.Value, ":")
		n.Done = done == "true"
		n.Text, _ = url.QueryUnescape(text) // nonsense is no notice
		setNotice(w, "", -1)
	}
	return n
}

func setNotice(w http.ResponseWriter, value string, seconds int) {
	http.SetCookie(w, &http.Cookie{Name: noticeCookie, Value: value, Path: "/", MaxAge: seconds, HttpOnly: true, SameSite: http.SameSiteLaxMode})
}
