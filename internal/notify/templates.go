package notify

import (
	"embed"
	"errors"
	"fmt"
	htmltemplate "html/template"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
)

//go:embed templates
var builtIn embed.FS

var templateNames = []string{"subject.txt", "letter.txt", "letter.html"}

// Templates turn a Letter into mail.
type Templates struct {
	subject, text *template.Template
	html          *htmltemplate.Template
}

// ReadTemplates takes each template from dir if it is there, and tries them on every sort of letter.
func ReadTemplates(dir string) (*Templates, error) {
	sources, err := readSources(dir)
	if err != nil {
		return nil, err
	}
	var t Templates
	var errs [3]error
	t.subject, errs[0] = template.New("subject.txt").Parse(sources["subject.txt"])
	t.text, errs[1] = template.New("letter.txt").Parse(sources["letter.txt"])
	t.html, errs[2] = htmltemplate.New("letter.html").Parse(sources["letter.html"])
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}
	for news := range headlines {
		if _, _, _, err := t.render(letterOf(view.Announced{Type: news, Data: specimen}, specimen)); err != nil {
			return nil, err
		}
	}
	return &t, nil
}

var specimen = view.Trip{
	ID: "specimen", Status: trip.Confirmed, Reference: "ORD-1", Currency: "EUR", Money: trip.Money{Charged: 100, Refunded: 50},
	Party: trip.Party{Customer: trip.Contact{Name: "A customer"}, Travellers: []trip.Traveller{{GivenName: "A", FamilyName: "traveller"}}},
	Legs:  []view.Leg{{Kind: "flight", Status: view.LegBooked, Reference: "R", StartsAt: time.Unix(1, 0), Documents: []byte(`{"ticket": "1"}`)}},
}

func readSources(dir string) (map[string]string, error) {
	sources := map[string]string{}
	for _, name := range templateNames {
		text, _ := builtIn.ReadFile("templates/" + name) // a test renders them
		sources[name] = string(text)
	}
	if dir == "" {
		return sources, nil
	}
	entries, err := os.ReadDir(dir)
	own := 0
	for _, entry := range slices.DeleteFunc(entries, func(e os.DirEntry) bool { return strings.HasPrefix(e.Name(), ".") }) {
		if !slices.Contains(templateNames, entry.Name()) {
			return nil, fmt.Errorf("%s is none of %s", entry.Name(), strings.Join(templateNames, ", "))
		}
		text, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err == nil {
			text, _, err = transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), text)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", entry.Name(), err)
		}
		sources[entry.Name()], own = string(text), own+1
	}
	if err == nil && own == 0 {
		err = errors.New("the folder has none of " + strings.Join(templateNames, ", "))
	}
	return sources, err
}

func (t *Templates) render(letter Letter) (subject, text, html string, err error) {
	var out [3]strings.Builder
	err = errors.Join(t.subject.Execute(&out[0], letter), t.text.Execute(&out[1], letter), t.html.Execute(&out[2], letter))
	return out[0].String(), out[1].String(), out[2].String(), err
}
