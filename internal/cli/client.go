// Package cli is the commands that talk to a running server.
package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Exit codes, besides 0, 1 for a server that cannot be reached or fails, and 80 for a mistake in the arguments.
const (
	exitNotFound  = 3
	exitRefused   = 4
	exitFailed    = 5 // the trip was aborted or cancelled, or the change failed
	exitUnsettled = 6 // it is still open, or needs attention
)

// requestTimeout is above the longest that the server holds an answer.
const requestTimeout = 90 * time.Second

type exitError struct {
	error
	code int
}

// ExitCode is what kong exits with.
func (e exitError) ExitCode() int { return e.code }

// Client is the flags that every such command has.
type Client struct {
	URL         string `default:"http://127.0.0.1:8080" help:"The server."`
	APIKey      key    `name:"api-key" placeholder:"KEY" help:"The server's API key."`
	OperatorKey key    `placeholder:"KEY" help:"Your key as an operator."`
	JSON        bool   `name:"json" help:"Print the server's JSON instead of a table."`
}

// key is the first of a list, since a server in the same shell may have several in that variable.
type key string

func (k *key) UnmarshalText(text []byte) error {
	first, _, _ := strings.Cut(string(text), ",")
	*k = key(strings.TrimSpace(first))
	return nil
}

// request is one call. Its path is below /v1.
type request struct {
	method, path string
	header       http.Header
	key          string // the idempotency key, if any
	body         any
	file         []byte // stands in place of body
}

func get(path string) request { return request{method: http.MethodGet, path: path} }
func post(path string, body any) request {
	return request{method: http.MethodPost, path: path, body: body}
}

func (r request) waiting(seconds int) request {
	r.header = http.Header{"Prefer": {fmt.Sprintf("wait=%d", seconds)}}
	return r
}

func (r request) keyed(key string) request {
	r.key = key
	return r
}

// orFile sends a file as it is, if there is one: the server knows best how to read it.
func (r request) orFile(content []byte) request {
	r.file = content
	return r
}

// trips is where trips are read: as an operator if that key is at hand.
func (c *Client) trips() string {
	if c.OperatorKey != "" {
		return asOperator
	}
	return asCustomer
}

func (c *Client) send(ctx context.Context, r request) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	body, err := c.open(ctx, r)
	if err != nil {
		return nil, err
	}
	defer body.Close()
	return io.ReadAll(body)
}

func (c *Client) open(ctx context.Context, r request) (io.ReadCloser, error) {
	body := r.file
	if body == nil && r.body != nil {
		var err error
		if body, err = json.Marshal(r.body); err != nil {
			return nil, err
		}
	}
	req, err := http.NewRequestWithContext(ctx, r.method, strings.TrimSuffix(c.URL, "/")+"/v1"+r.path, bytes.NewReader(body))
	if err != nil {
		return nil, errors.New("--url: expected a URL such as http://127.0.0.1:8080")
	}
	if r.header != nil {
		req.Header = r.header
	}
	if r.key != "" {
		req.Header.Set("Idempotency-Key", r.key)
	}
	bearer, keyFlag := c.APIKey, "--api-key"
	if strings.HasPrefix(r.path, "/admin/") {
		bearer, keyFlag = c.OperatorKey, "--operator-key"
	}
	if bearer != "" {
		req.Header.Set("Authorization", "Bearer "+string(bearer))
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, fmt.Errorf("cannot reach the server (is --url right?): %w", err)
	}
	if resp.StatusCode < 300 {
		return resp.Body, nil
	}
	defer resp.Body.Close()
	return nil, refusal(resp, keyFlag)
}

func refusal(resp *http.Response, keyFlag string) error {
	var problem huma.ErrorModel
	_ = json.UnmarshalRead(io.LimitReader(resp.Body, 1<<20), &problem) // a proxy's error page leaves just the status
	err := errors.New(printable(cmp.Or(problem.Detail, resp.Status)))
	switch {
	case resp.StatusCode == http.StatusNotFound:
		return exitError{err, exitNotFound}
	case resp.StatusCode == http.StatusUnauthorized:
		return exitError{errors.New("the key is missing or wrong: this command needs " + keyFlag), exitRefused}
	case resp.StatusCode < 500:
		return exitError{err, exitRefused}
	}
	return err
}

// fetch makes a call and decodes its answer.
func fetch[T any](ctx context.Context, c *Client, r request) (value T, err error) {
	body, err := c.send(ctx, r)
	if err == nil {
		err = json.Unmarshal(body, &value)
	}
	return value, err
}

// output prints a value as JSON or, by default, as a table.
func output[T any](c *Client, value T, print func(*table, T)) error {
	if c.JSON {
		return json.MarshalEncode(jsontext.NewEncoder(os.Stdout), value)
	}
	t := newTable(os.Stdout)
	print(t, value)
	return t.Flush()
}

// show is fetch, then output.
func show[T any](ctx context.Context, c *Client, r request, print func(*table, T)) (T, error) {
	value, err := fetch[T](ctx, c, r)
	if err != nil {
		return value, err
	}
	return value, output(c, value, print)
}

func queryOf(pairs ...string) string {
	query := url.Values{}
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			query.Set(pairs[i], pairs[i+1])
		}
	}
	return "?" + query.Encode()
}
