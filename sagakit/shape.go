package sagakit

import (
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"sync"
)

var checkedMessages sync.Map // reflect.Type → error

// checkMessage refuses a type that would be stored or routed as something other than it is.
func checkMessage(t reflect.Type) error {
	known, ok := checkedMessages.Load(t)
	if !ok {
		err := checkStorable(t, map[reflect.Type]bool{})
		if err == nil {
			err = checkOwnKind(t)
		}
		known, _ = checkedMessages.LoadOrStore(t, err)
	}
	err, _ := known.(error)
	return err
}

// checkStorable finds a field that JSON would leave out without a word.
func checkStorable(t reflect.Type, seen map[reflect.Type]bool) error {
	pointer := reflect.PointerTo(t)
	if seen[t] || pointer.Implements(reflect.TypeFor[json.Marshaler]()) || pointer.Implements(reflect.TypeFor[encoding.TextMarshaler]()) {
		return nil
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return checkStorable(t.Elem(), seen)
	case reflect.Struct:
		for field := range t.Fields() {
			if field.Tag.Get("json") == "-" || field.Name == "_" {
				continue
			}
			if promotes := field.Anonymous && field.Type.Kind() == reflect.Struct; !field.IsExported() && !promotes {
				return fmt.Errorf(`the field %s of %s would not be stored: export it, or tag it json:"-"`, field.Name, t)
			}
			if err := checkStorable(field.Type, seen); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkOwnKind finds a message that has the kind of one that it embeds, and so would reach that one's handlers.
func checkOwnKind(t reflect.Type) error {
	if t.Kind() != reflect.Struct {
		return nil
	}
	for field := range t.Fields() {
		if !field.Anonymous || field.Type.Kind() != reflect.Struct {
			continue
		}
		if embedded, ok := reflect.Zero(field.Type).Interface().(Message); ok && embedded.Kind() == reflect.Zero(t).Interface().(Message).Kind() {
			return fmt.Errorf("%s has the kind of the %s that it embeds: give it a Kind method of its own", t, field.Type)
		}
	}
	return nil
}
