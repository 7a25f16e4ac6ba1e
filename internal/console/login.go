package console

import (
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/tripsaga/tripsaga/internal/api"
	"github.com/tripsaga/tripsaga/internal/people"
)

const cookieName = "tripapi_operator"

func (c *console) operator(r *http.Request) (string, error) {
	if name, found := c.Office.Bearer(r.Context(), api.BearerOf(r), r.RemoteAddr); found {
		return name, nil
	}
	cookie, err := r.Cookie(cookieName)
	if err != nil {
		return "", people.ErrNoSession
	}
	return c.Office.Session(r.Context(), cookie.Value)
}

func (c *console) loggedIn(handle handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		name, err := c.operator(r)
		if errors.Is(err, people.ErrNoSession) {
			return render(c, w, r, http.StatusUnauthorized, "login", "Log in",
				loginForm{Next: r.URL.RequestURI(), Submitted: r.Method == http.MethodPost, Form: r.PostForm.Encode()})
		} else if err != nil {
			return err
		}
		r = r.WithContext(people.As(r.Context(), name))
		if err := handle(w, r); err != nil {
			c.renderError(w, r, err)
		}
		return nil
	}
}

// loginForm carries along what the operator was about to do.
type loginForm struct {
	Next      string
	Submitted bool
	Form      string
	Problem   string
}

// resumePage offers again a form that was submitted after its session had ended.
type resumePage struct {
	Action string
	Values url.Values
}

func (c *console) loginPage(w http.ResponseWriter, r *http.Request) error {
	return render(c, w, r, http.StatusOK, "login", "Log in", loginForm{Next: "/console"})
}

func (c *console) login(w http.ResponseWriter, r *http.Request) error {
	form := loginForm{Next: r.PostForm.Get("next"), Submitted: r.PostForm.Has("submitted"), Form: r.PostForm.Get("submitted")}
	if !strings.HasPrefix(form.Next, "/console/") || strings.Contains(form.Next, "..") {
		form.Next, form.Submitted = "/console", false
	}
	if c.Office.HasOperators() {
		token, err := c.Office.LogIn(r.Context(), r.PostForm.Get("key"), r.RemoteAddr)
		refuse := func(status int) error {
			form.Problem = sentence(err.Error())
			return render(c, w, r, status, "login", "Log in", form)
		}
		switch {
		case errors.Is(err, people.ErrWrongKey):
			return refuse(http.StatusUnauthorized)
		case errors.Is(err, people.ErrTooManyTries):
			return refuse(http.StatusTooManyRequests)
		case err != nil:
			return err
		}
		setCookie(w, r, token, int(people.SessionLength.Seconds()))
	}
	if values, err := url.ParseQuery(form.Form); form.Submitted && err == nil {
		return render(c, w, r, http.StatusOK, "resume", "Carry on", resumePage{form.Next, values})
	}
	http.Redirect(w, r, form.Next, http.StatusSeeOther)
	return nil
}

func (c *console) logout(w http.ResponseWriter, r *http.Request) error {
	if cookie, err := r.Cookie(cookieName); err == nil {
		if err := c.Office.LogOut(r.Context(), cookie.Value); err != nil {
			return err
		}
	}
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
