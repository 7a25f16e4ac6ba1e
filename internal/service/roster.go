package service

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tripsaga/tripsaga/internal/api"
	"github.com/tripsaga/tripsaga/internal/kinds"
	"github.com/tripsaga/tripsaga/internal/notify"
	"github.com/tripsaga/tripsaga/internal/saga"
	"github.com/tripsaga/tripsaga/internal/trip"
)

// mode is who holds one supplier's bookings: one of these, or a vendor's name.
type mode string

const (
	realSupplier mode = "real"
	sandboxed    mode = "sandbox"
	nobody       mode = "none"
)

func (m mode) describe() string {
	return cmp.Or(map[mode]string{realSupplier: "a real supplier", sandboxed: "the sandbox", nobody: "no supplier"}[m], string(m))
}

// supplierSetup is what the flags say of one supplier.
type supplierSetup struct {
	name, url string
	secrets   []string
	rate      float64
	mode      mode
	// ownFlags is set for a supplier that may also be given as --NAME-url, --NAME-secret and --NAME-rate.
	ownFlags bool
}

// flag names, for an error, the flag that sets the supplier's url, secret or rate.
func (s *supplierSetup) flag(setting string) string {
	if s.ownFlags {
		return "--" + s.name + "-" + setting
	}
	return strings.TrimSuffix("--supplier-"+setting, "-url") + " " + s.name
}

// isOutside reports whether the supplier is real, and on another machine.
func (s *supplierSetup) isOutside() bool {
	u, err := url.Parse(s.url)
	callable := err == nil && (s.mode != realSupplier || u.Scheme == "http" || u.Scheme == "https") // any other is refused later
	return callable && u.Host != "" && !api.IsLoopback(u.Hostname())
}

// roster is every supplier that has a name: one for each kind of leg, the named ones, and the payment provider last.
type roster []*supplierSetup

func (r roster) find(name string) *supplierSetup {
	if i := slices.IndexFunc(r, func(s *supplierSetup) bool { return s.name == name }); i >= 0 {
		return r[i]
	}
	return nil
}

var (
	supplierName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$`)
	// reservedNames are those of the engine's other queues.
	reservedNames = []string{saga.Name, notify.Webhook, notify.Mail}
)

// read decides each supplier's mode. One becomes the sandbox unasked only on loopback, and only if none is real.
func (c *Suppliers) read(loopback bool) (roster, error) {
	r := c.ownFlagSuppliers()
	err := errors.Join(
		eachNamed("--supplier", c.Supplier, r.setURL),
		eachNamed("--supplier-secret", c.SupplierSecret, r.addSecret),
		eachNamed("--supplier-rate", c.SupplierRate, r.setRate),
	)
	if err != nil {
		return nil, err
	}
	anyReal := slices.ContainsFunc(*r, func(s *supplierSetup) bool { return s.url != "" && s.url != "sandbox" })
	if !loopback && !c.Sandbox && !slices.ContainsFunc(*r, func(s *supplierSetup) bool { return s.url != "" }) {
		return nil, errors.New("--addr is not loopback, and there is no supplier: give their URLs, or --sandbox to book nothing real")
	}
	standIn := c.Sandbox || loopback && !anyReal
	for _, s := range *r {
		switch kind, _ := kinds.Find(trip.Kind(s.name)); {
		case !(s.rate == 0 || s.rate >= 0.001):
			return nil, fmt.Errorf("%s must be at least 0.001, or 0 for no limit", s.flag("rate"))
		case s.url == "sandbox" || s.url == "" && standIn:
			s.mode = sandboxed
		case s.url != "":
			s.mode = modeOf(s.url)
		case kind.Essential && s.ownFlags && len(c.Supplier) == 0:
			return nil, fmt.Errorf("%s is missing: give a URL or the word sandbox", s.flag("url"))
		default:
			s.mode = nobody
		}
	}
	return *r, nil
}

func (c *Suppliers) ownFlagSuppliers() *roster {
	own := map[string]SupplierConfig{"flight": c.Flight, "hotel": c.Hotel, "car": c.Car, trip.Payments: c.Payment}
	var r roster
	for _, name := range append(kinds.Names(), trip.Payments) {
		flags, hasFlags := own[name]
		r = append(r, &supplierSetup{name: name, url: flags.URL, secrets: given(flags.Secret), rate: flags.Rate, ownFlags: hasFlags})
	}
	return &r
}

// eachNamed reads NAME=VALUE pairs. Its errors never repeat a value, which may be a secret.
func eachNamed(flag string, pairs []string, take func(name, value string) error) error {
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		if !supplierName.MatchString(name) || value == "" || slices.Contains(reservedNames, name) {
			return fmt.Errorf("%s: expected NAME=VALUE, with a name of letters, digits, dashes and underscores that is none of %s",
				flag, strings.Join(reservedNames, ", "))
		}
		if err := take(name, value); err != nil {
			return fmt.Errorf("%s %s: %w", flag, name, err)
		}
	}
	return nil
}

var errNoSuchSupplier = errors.New("no --supplier has this name")

func (r *roster) setURL(name, url string) error {
	switch s := r.find(name); {
	case s == nil:
		*r = slices.Insert(*r, len(*r)-1, &supplierSetup{name: name, url: url})
	case s.url != "" && s.url != url:
		return errors.New("this supplier has been given two URLs")
	default:
		s.url, s.ownFlags = url, false
	}
	return nil
}

func (r *roster) addSecret(name, secret string) error {
	s := r.find(name)
	if s == nil {
		return errNoSuchSupplier
	}
	s.secrets = append(s.secrets, secret)
	return nil
}

func (r *roster) setRate(name, rate string) (err error) {
	s := r.find(name)
	if s == nil {
		return errNoSuchSupplier
	}
	if s.rate, err = strconv.ParseFloat(rate, 64); err != nil {
		return errors.New("expected a number of calls a second")
	}
	return nil
}
