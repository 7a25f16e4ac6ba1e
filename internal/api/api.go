// Package api is the REST interface: trips, supplier callbacks and operator actions.
package api

import (
	"context"
	"log/slog"
	"net/http"
	"net/http/pprof"
	"reflect"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
	"golang.org/x/sync/semaphore"

	"github.com/tripsaga/tripsaga/internal/callbacks"
	"github.com/tripsaga/tripsaga/internal/commands"
	"github.com/tripsaga/tripsaga/internal/ops"
	"github.com/tripsaga/tripsaga/internal/people"
	"github.com/tripsaga/tripsaga/internal/trip/tripstore"
	"github.com/tripsaga/tripsaga/internal/trip/view"
	"github.com/tripsaga/tripsaga/sagakit"
)

const title = "tripapi"

// API holds what the handlers need.
type API struct {
	Engine    *sagakit.Engine
	Facade    *commands.Facade
	Trips     *tripstore.Store
	Desk      *ops.Desk
	Callbacks *callbacks.Receiver
	Office    *people.Office
	// Scrub removes from the database's files what has just been erased.
	Scrub  func()
	Logger *slog.Logger
	// Draining ends when the service begins to stop. Requests that wait then answer at once.
	Draining context.Context

	creating, streams *semaphore.Weighted
}

func init() {
	huma.ValidateStrictCasing = true // the decoder is strict too, and would drop what a lax check let through
}

// Mount adds the API's routes to mux, and returns mux behind the guards.
func (a *API) Mount(mux *http.ServeMux) http.Handler {
	a.creating, a.streams = semaphore.NewWeighted(maxCreating), semaphore.NewWeighted(maxStreams)

	config := huma.DefaultConfig(title, "1")
	config.Info.Description = "Books flights, hotels, cars and extras as one trip: all of it, or none of it."
	config.Tags = []*huma.Tag{{Name: "Trips"}, {Name: "Suppliers"}, {Name: "Operators"}, {Name: "Health"}}
	config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", nil // huma's own page loads from a CDN
	config.Formats = map[string]huma.Format{"application/json": jsonFormat, "json": jsonFormat}
	config.Transformers = []huma.Transformer{tidyProblem}
	config.RejectUnknownQueryParameters = true
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		"apiKey":      {Type: "http", Scheme: "bearer", Description: "The value of --api-key, if it is set."},
		"operatorKey": {Type: "http", Scheme: "bearer", Description: "An operator's key, if any is set."},
	}
	routes := humago.New(mux, config)

	a.mountTrips(secured(routes, "/v1/trips", "Trips", "apiKey"))
	admin := secured(routes, "/v1/admin", "Operators", "operatorKey")
	admin.UseMiddleware(a.audit)
	a.mountReads(admin, "/trips", "AsOperator")
	a.mountActions(admin)
	a.mountOperations(admin)
	a.mountLedger(admin)
	a.mountCallbacks(routes)
	a.mountHealth(routes)
	describeWebhook(routes.OpenAPI())
	addExamples(routes.OpenAPI())
	leaveTimesToTheDecoder(routes.OpenAPI())
	mux.HandleFunc("GET /v1/admin/pprof/profile", pprof.Profile)
	mux.HandleFunc("GET /v1/admin/pprof/{name}", func(w http.ResponseWriter, r *http.Request) {
		pprof.Handler(r.PathValue("name")).ServeHTTP(w, r)
	})
	mountDocs(mux)
	mux.Handle("/", noRoute(mux))
	return a.guard(boundBodies(mux))
}

func describeWebhook(spec *huma.OpenAPI) {
	body := spec.Components.Schemas.Schema(reflect.TypeFor[view.Announced](), true, "")
	spec.Webhooks = map[string]*huma.PathItem{"trip": {Post: &huma.Operation{
		Summary:     "A trip is confirmed, aborted, cancelled, changed or disrupted, or needs attention",
		Description: "Sent to --webhook-url, signed per Standard Webhooks, with the same webhook-id on each retry.",
		RequestBody: &huma.RequestBody{Content: map[string]*huma.MediaType{"application/json": {Schema: body}}},
		Responses:   map[string]*huma.Response{"2XX": {Description: "Received. After anything else it is sent again."}},
	}}}
}

func secured(routes huma.API, prefix, tag, scheme string) *huma.Group {
	group := huma.NewGroup(routes, prefix)
	group.UseSimpleModifier(func(op *huma.Operation) {
		op.Tags, op.Security = []string{tag}, []map[string][]string{{scheme: {}}, {}}
	})
	return group
}

// handle registers an operation whose errors become problem documents.
func handle[I, O any](a *API, routes huma.API, op huma.Operation, handler func(context.Context, *I) (*O, error)) {
	op.MaxBodyBytes, op.BodyReadTimeout = maxBodyBytes, ReadTimeout
	huma.Register(routes, op, func(ctx context.Context, in *I) (*O, error) {
		out, err := handler(ctx, in)
		if err != nil {
			return nil, a.Problem(op.OperationID, err)
		}
		return out, nil
	})
}
