package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/tripsaga/tripsaga/examples/orders/shop"
	"github.com/tripsaga/tripsaga/sagakit/steps"
)

// client calls a service.
type client struct{ baseURL string }

func (c client) apply(ctx context.Context, id string, order shop.Order) error {
	return c.post(ctx, "/apply/"+url.PathEscape(id), order)
}

func (c client) revert(ctx context.Context, id string, order shop.Order) error {
	return c.post(ctx, "/revert/"+url.PathEscape(id), order)
}

func (c client) post(ctx context.Context, path string, order shop.Order) error {
	body, err := json.Marshal(order)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.baseURL+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	reason, err := io.ReadAll(response.Body)
	if err := errors.Join(err, response.Body.Close()); err != nil {
		return err
	}
	switch response.StatusCode {
	case http.StatusOK:
		return nil
	case http.StatusConflict:
		return steps.Refuse(errors.New(strings.TrimSpace(string(reason))))
	default:
		// The outcome is unknown, so the saga tries again and, in the end, reverts this step too.
		return errors.New(response.Status)
	}
}
