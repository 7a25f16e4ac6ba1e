package console_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/tripsaga/tripsaga/sagakit/console"
	"github.com/tripsaga/tripsaga/sagakit/internal/example"
)

func ExampleHandler() {
	engine, stop := example.Engine()
	defer stop()
	// Register sagas and handlers here. In a real service, your login goes around the handler.
	mux := http.NewServeMux()
	mux.Handle("/ops/", console.Handler(engine, console.Config{Prefix: "/ops"}))

	page := httptest.NewRecorder()
	mux.ServeHTTP(page, httptest.NewRequest("GET", "/ops/sagas", nil))
	fmt.Println(page.Code, page.Header().Get("Content-Type"))
	// Output: 200 text/html; charset=utf-8
}
