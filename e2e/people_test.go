package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/testkit/ledger"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
)

func (u user) finds(query string) bool { return len(u.list("q="+url.QueryEscape(query))) == 1 }

func TestSearchFindsACustomerHoweverItIsTyped(t *testing.T) {
	for _, store := range testkit.Stores {
		t.Run(store, func(t *testing.T) {
			t.Parallel()
			u := newServer(t, testkit.Database(t, store)).start().as(t)
			booked := u.book(familyHoliday)
			u.many(60, order("F", "H", `"customer":{"name":"Ann Smith","phone":"030 7654 3210"}`))
			for _, query := range []string{
				"zo", "MÜLLER zoe", "obri", "o'brien", "lukas", "soren", "ZOË@MÜLLER.DE", "ord-7", strings.ToLower(booked.Legs[1].Reference),
				"030 12345678", "0049 30 1234-5678", "az7",
			} {
				assert.True(t, u.finds(query), query)
			}
			for _, query := range []string{"uller", "zoe smith", "%", "ord", "+1 30 1234 5678"} {
				assert.Empty(t, u.list("q="+url.QueryEscape(query)), query)
			}
			assert.Len(t, u.list("q=smi+a"), 60)
			u.book(order("F", "H", `"customer":{"name":"Pat `+strings.Repeat("x", 130)+` Quill"}`))
			assert.Equal(t, []bool{true, false}, []bool{u.finds("quil pa"), u.finds("quil an")})
			assert.Len(t, u.list("q=%2B49+30+76543210"), 60)
			assert.Empty(t, u.list("reference=ord-7"))
			assert.Len(t, u.list("reference=ORD-7&status=confirmed&createdFrom=2020-01-01+00:00:00+01:00"), 1)
		})
	}
}

func TestOperatorsAreNamedTheirNotesArePrivateAndTheirSessionsEnd(t *testing.T) {
	u := sandboxed(t, "--api-key=A1", "--api-key=A2", "--operator=desk=D1,desk=D2", "--operator=night=N")
	u.key = "A1"
	booked := u.book(order("F", "H"))
	u.key = "D2"
	u.admin(202, booked, "notes", `{"note":"difficult"}`)
	assert.Contains(t, u.expect(200, "GET", "/v1/admin/trips/"+booked.ID+"/history", "").body, `"note":"difficult","actor":"desk"`)
	assert.Contains(t, u.expect(200, "GET", "/v1/admin/audit", "").body, `"actor":"desk","action":"POST /v1/admin/trips/`+booked.ID+`/notes"`)
	u.key = "A2"
	assert.NotRegexp(t, "difficult|desk", u.expect(200, "GET", "/v1/trips/"+booked.ID+"/history", "").body)
	u.key = ""

	logIn := func(key string) string {
		cookie, err := http.ParseSetCookie(u.expect(200, "POST", "/console/login", "next=/console/x&submitted=&key="+key, "Content-Type", "application/x-www-form-urlencoded").header.Get("Set-Cookie"))
		require.NoError(t, err)
		return cookie.Name + "=" + cookie.Value
	}
	leaving, rotated, staying := logIn("N"), logIn("D1"), logIn("N")
	u.expect(200, "POST", "/console/logout", "", "Cookie", leaving)
	u.args = append(slices.DeleteFunc(u.args, func(arg string) bool { return strings.Contains(arg, "D1") }), "--operator=desk=D2")
	u.crash()
	for cookie, code := range map[string]int{leaving: 401, rotated: 401, staying: 200} {
		u.expect(code, "GET", "/console", "", "Cookie", cookie)
	}

	codes := make(chan int)
	for range 30 {
		go func() {
			r, _ := u.try("POST", "/console/login", "key=s3cret", "Content-Type", "application/x-www-form-urlencoded")
			codes <- r.code
		}()
	}
	counts := map[int]int{}
	for range 30 {
		counts[<-codes]++
	}
	assert.NotZero(t, counts[429], "guesses are not slowed: %v", counts)
	assert.Contains(t, u.log.String(), "a login to the console failed")
}

func TestErasingLeavesNoTraceOfThePeopleOrOfATokenInTheFiles(t *testing.T) {
	for _, store := range testkit.Stores {
		t.Run(store, func(t *testing.T) {
			p := newPostbox(t)
			p.deferred.Store(true)
			u := newServer(t, testkit.Database(t, store), p.flag, "--webhook-url=http://127.0.0.1:1", "--webhook-secret="+secretOf("webhook")).against(ledger.New()).start().as(t)
			booked := u.book(strings.Replace(familyHoliday, `"card"`, `"`+strings.Repeat("tokenbit", 600)+`"`, 1))
			documents := fmt.Sprintf(`{"type":"changed","bookingId":%q,"reason":"Łukasiewicz moves","documents":{"for":"Łukasiewicz"}}`, booked.Legs[0].BookingID)
			u.callback(202, "flight", "1", documents)
			u.admin(409, booked, "erase", "")
			u.admin(202, booked, "cancel", `{"note":"Łukasiewicz rang"}`)
			before := u.becomes(booked, trip.Cancelled, trip.OperatorCancelled)
			u.admin(202, booked, "erase", "")
			u.callback(202, "flight", "2", documents)
			testkit.Eventually(t, "no letter is left", func() bool { return !strings.Contains(u.expect(200, "GET", "/v1/admin/messages", "").body, `"mail"`) })

			assert.Equal(t, before.Money, u.until(booked, "it is erased", func(t view.Trip) bool { return t.Erased }).Money)
			assert.Equal(t, []bool{false, false, false, true}, []bool{u.finds("zoe"), u.finds("zoe@muller.de"), u.finds("30 12345678"), u.finds("ORD-7")})
			const traces = `(?i)ukasiewicz|S.{1,2}ren|Brien|ller\.de|ller-kva|X1234567|1234 5678|tokenbit`
			for _, path := range []string{"/v1/trips/" + booked.ID, "/v1/admin/trips/" + booked.ID + "/history", "/v1/admin/messages", "/console/sagas/one?saga=trip&id=" + booked.ID} {
				assert.NotRegexp(t, traces, u.expect(200, "GET", path, "").body)
			}
			if store == "sqlite" {
				u.stop()
				files, _ := filepath.Glob(u.db + "*")
				for _, file := range files {
					content, err := os.ReadFile(file)
					require.NoError(t, err)
					assert.Empty(t, regexp.MustCompile(`.{0,30}(`+traces+`).{0,30}`).FindString(string(content)), file)
				}
			}
		})
	}
}
