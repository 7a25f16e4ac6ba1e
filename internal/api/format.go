package api

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"

	"github.com/danielgtaylor/huma/v2"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tripsaga/tripsaga/internal/remote"
)

// jsonFormat refuses what the standard decoder would quietly alter: invalid UTF-8 and repeated names.
var jsonFormat = huma.Format{
	Marshal: func(w io.Writer, v any) error {
		if err := json.MarshalWrite(w, v, jsontext.AllowInvalidUTF8(true)); err != nil {
			return err
		}
		_, err := io.WriteString(w, "\n")
		return err
	},
	Unmarshal: func(body []byte, v any) error {
		text, err := asUTF8(body)
		if err != nil {
			return err
		}
		if nestsTooDeep(text) {
			return fmt.Errorf("the JSON nests deeper than %d levels", maxDepth)
		}
		if _, untyped := v.(*any); untyped { // huma's first pass, which is faster without the option
			return json.Unmarshal(text, v)
		}
		return json.Unmarshal(text, v, remote.AsTyped)
	},
}

func nestsTooDeep(text []byte) bool {
	if bytes.Count(text, []byte("{"))+bytes.Count(text, []byte("[")) <= maxDepth {
		return false
	}
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text))
	for decoder.StackDepth() <= maxDepth {
		if _, err := decoder.ReadToken(); err != nil {
			return false
		}
	}
	return true
}

// asUTF8 follows a byte-order mark, as Windows tools write one.
func asUTF8(body []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), body)
	return text, err
}

// fingerprint is the same for bodies that hold the same JSON value.
func fingerprint(body []byte) ([]byte, error) {
	text, err := asUTF8(body)
	if err != nil {
		return nil, err
	}
	value := jsontext.Value(text)
	if err := value.Canonicalize(jsontext.CanonicalizeRawInts(false)); err != nil { // large integers stay distinct
		return nil, err
	}
	sum := sha256.Sum256(value)
	return sum[:16], nil
}

// leaveTimesToTheDecoder keeps the format date-time in the reference, and stops huma from holding a request to it.
func leaveTimesToTheDecoder(spec *huma.OpenAPI) {
	for _, schema := range spec.Components.Schemas.Map() {
		for _, property := range schema.Properties {
			if property.Format == "date-time" {
				property.Format, property.Extensions = "", map[string]any{"format": property.Format}
			}
		}
	}
}
