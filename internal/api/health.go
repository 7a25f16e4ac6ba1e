package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
)

// Health is the answer of a service that can take trips.
type Health struct {
	Status string   `json:"status" enum:"ok,degraded"`
	Unwell []string `json:"unwell,omitempty" doc:"What trips are waiting for: the broker, a supplier or the webhook. The log has the cause."`
}

func (a *API) mountHealth(routes huma.API) {
	op := huma.Operation{Method: http.MethodGet, Tags: []string{"Health"}}

	op.OperationID, op.Path, op.Summary = "health", "/healthz", "Is the process alive?"
	handle(a, routes, op, func(context.Context, *struct{}) (*output[Health], error) { return respond(Health{Status: "ok"}, nil) })

	op.OperationID, op.Path, op.Summary = "ready", "/readyz", "Can it take trips?"
	handle(a, routes, op, a.ready)
}

// ready stays 200 while only something outside is unwell. Every replica would fail together, and cancellations,
// callbacks and the console would go with them.
func (a *API) ready(ctx context.Context, _ *struct{}) (*output[Health], error) {
	if a.Draining.Err() != nil {
		return nil, unavailable("the service is stopping")
	}
	health := Health{Status: "ok"}
	for _, link := range a.Desk.Links() {
		if link.Trouble != "" {
			health.Status, health.Unwell = "degraded", append(health.Unwell, link.Name)
		}
	}
	return respond(health, a.Engine.Ping(ctx))
}
