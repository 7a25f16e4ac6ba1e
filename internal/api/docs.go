package api

import (
	_ "embed"
	"net/http"

	"github.com/swaggest/swgui/v5emb"
)

//go:embed docs.html
var docsPage []byte

// mountDocs serves Swagger UI's files behind a page of our own, because the one that comes with them is not for phones.
func mountDocs(mux *http.ServeMux) {
	page := func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = w.Write(docsPage) // the browser has gone
	}
	mux.HandleFunc("GET /docs", page)
	mux.HandleFunc("GET /docs/{$}", page)
	mux.Handle("GET /docs/", v5emb.New(title, "/openapi.json", "/docs/"))
}
