package people

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"embed"
	"encoding/hex"
	"errors"
	"log/slog"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

//go:embed migrations
var migrations embed.FS

// Schema creates the tables of sessions and of the audit trail.
var Schema = store.Schema{Name: "people", FS: migrations, Dir: "migrations"}

const (
	// SessionLength is how long a login lasts.
	SessionLength = 12 * time.Hour
	// After the first few, keys are tried at one a second. A try that would wait for longer than longestWait is refused.
	freeTries   = 5
	longestWait = 10 * time.Second
	wrongPause  = 300 * time.Millisecond
)

var (
	// ErrWrongKey means that no operator has that key.
	ErrWrongKey = errors.New("that is not an operator's key")
	// ErrTooManyTries means that a key was not even looked at.
	ErrTooManyTries = errors.New("too many keys are being tried; wait a little, and try again")
	// ErrNoSession means that a session has ended, or never was.
	ErrNoSession = errors.New("the session has ended")
)

// Office lets operators in, and records what they do. All that it stores holds on every replica.
type Office struct {
	Keys
	engine          *sagakit.Engine
	logger          *slog.Logger
	logins, bearers *rate.Limiter
}

// NewOffice returns one.
func NewOffice(engine *sagakit.Engine, keys Keys, logger *slog.Logger) *Office {
	return &Office{keys, engine, logger, rate.NewLimiter(1, freeTries), rate.NewLimiter(1, freeTries)}
}

// LogIn returns a new session's token. Every try waits its turn before its key is looked at, so that guessing in parallel is no faster.
func (o *Office) LogIn(ctx context.Context, key, from string) (token string, err error) {
	if !awaitTurn(ctx, o.logins) {
		return "", ErrTooManyTries
	}
	name, found := o.Operator(key)
	if !found {
		o.noteWrongKey(ctx, "a login to the console failed", from)
		return "", ErrWrongKey
	}
	token = rand.Text()
	return token, o.engine.Update(ctx, "", func(tx *sagakit.Tx) error {
		_, err := tx.Exec("DELETE FROM people_sessions WHERE expires_at < ?", tx.Now().UnixMilli())
		if err == nil {
			_, err = tx.Exec("INSERT INTO people_sessions (id, key_mark, expires_at) VALUES (?, ?, ?)",
				mark(token, ""), mark(token, strings.TrimSpace(key)), tx.Now().Add(SessionLength).UnixMilli())
		}
		return cmp.Or(err, Record(tx, sagakit.NewID(), name, "logged in from "+from))
	})
}

// Bearer returns whose key a request bears. Only a wrong one is slowed, or anyone could lock the company's programs out.
func (o *Office) Bearer(ctx context.Context, key, from string) (name string, found bool) {
	if !o.HasOperators() {
		return Nameless, true
	}
	if name, found = o.Operator(key); !found && key != "" {
		awaitTurn(ctx, o.bearers)
		o.noteWrongKey(ctx, "a request bore a wrong operator's key", from)
	}
	return name, found
}

func awaitTurn(ctx context.Context, limiter *rate.Limiter) bool {
	ctx, cancel := context.WithTimeout(ctx, longestWait)
	defer cancel()
	return limiter.Wait(ctx) == nil
}

func (o *Office) noteWrongKey(ctx context.Context, what, from string) {
	o.logger.Warn(what, "from", from)
	select {
	case <-time.After(wrongPause):
	case <-ctx.Done():
	}
}

// mark lets the table hold neither a token nor anything from which a key could be guessed.
func mark(token, key string) string {
	mac := hmac.New(sha256.New, []byte(token))
	mac.Write([]byte(key))
	return hex.EncodeToString(mac.Sum(nil))
}

// Session returns whose session it is. One ends with its time, at a logout, or when its key is taken out of the settings.
func (o *Office) Session(ctx context.Context, token string) (name string, err error) {
	var keyMark string
	err = o.engine.View(ctx, func(db store.Reader) error {
		return db.QueryRow("SELECT key_mark FROM people_sessions WHERE id = ? AND expires_at > ?", mark(token, ""), o.engine.Now().UnixMilli()).Scan(&keyMark)
	})
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return "", err
	}
	if name, found := o.find(func(key string) bool { return mark(token, key) == keyMark }); found {
		return name, nil
	}
	return "", ErrNoSession
}

// LogOut ends a session.
func (o *Office) LogOut(ctx context.Context, token string) error {
	name, err := o.Session(ctx, token)
	if errors.Is(err, ErrNoSession) {
		return nil
	}
	return cmp.Or(err, o.engine.Update(ctx, "", func(tx *sagakit.Tx) error {
		_, err := tx.Exec("DELETE FROM people_sessions WHERE id = ?", mark(token, ""))
		return cmp.Or(err, Record(tx, sagakit.NewID(), name, "logged out"))
	}))
}

type actorKey struct{}

// As returns a context for what an operator does.
func As(ctx context.Context, name string) context.Context {
	return context.WithValue(ctx, actorKey{}, name)
}

// Actor returns that operator's name, or "" for anyone else.
func Actor(ctx context.Context) string {
	name, _ := ctx.Value(actorKey{}).(string)
	return name
}
