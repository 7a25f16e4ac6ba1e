// Package codec is the JSON form of messages and state. It follows the rules of encoding/json.
package codec

import (
	"bytes"
	"errors"
	"io"
	"iter"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

var options = json.JoinOptions(jsonv1.DefaultOptionsV1(),
	jsontext.EscapeForHTML(false), jsontext.EscapeForJS(false),
	// The legacy mode reads its input twice.
	jsonv1.ReportErrorsWithLegacySemantics(false))

// Encode gives equal values equal bytes.
func Encode[T any](value T) ([]byte, error) { return json.Marshal(value, options) }

// Decode reads one value.
func Decode[T any](data []byte) (T, error) {
	var value T
	err := DecodeInto(data, &value)
	return value, err
}

// DecodeInto reads one value into what pointer points to.
func DecodeInto(data []byte, pointer any) error { return json.Unmarshal(data, pointer, options) }

// Stream yields the values that follow one another in data. It ends after broken JSON, but not after a value of the wrong shape.
func Stream[T any](data []byte) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		decoder := jsontext.NewDecoder(bytes.NewBuffer(bytes.TrimPrefix(data, []byte("\uFEFF"))), options)
		for {
			raw, err := decoder.ReadValue()
			if err != nil {
				if !errors.Is(err, io.EOF) {
					yield(*new(T), err)
				}
				return
			}
			if !yield(Decode[T](raw)) {
				return
			}
		}
	}
}
