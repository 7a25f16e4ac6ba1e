package service

import (
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/tripsaga/tripsaga/internal/api"
	"github.com/tripsaga/tripsaga/internal/people"
)

// Config is the service's settings. The tags make each a flag and a TRIPAPI_ variable.
type Config struct {
	Addr        string        `default:"127.0.0.1:8080" help:"Address to listen on. One that is not loopback needs --api-key."`
	DB          string        `default:"tripapi.db" help:"Path of the SQLite database, or a postgres:// URL."`
	DBTimeout   time.Duration `name:"db-timeout" default:"5s" help:"Limit on one database transaction, with its waits for locks."`
	Bus         string        `placeholder:"URL" help:"A nats://, amqp:// or kafka:// broker. The default is an in-process channel."`
	APIKey      []string      `name:"api-key" placeholder:"KEY" help:"Bearer token for /v1/trips. To rotate this or any secret, give the old and the new: repeat the flag, or put a comma between."`
	Operator    []string      `placeholder:"NAME=KEY" help:"An operator, whose key opens /v1/admin and the console. Those are off when only --api-key is set."`
	OperatorKey []string      `placeholder:"KEY" help:"The same with no name."`
	Retention   Retention     `default:"forever" help:"How long finished trips are kept, such as 720h."`
	Restored    bool          `help:"The database has just been restored from a dump: check each open trip with its suppliers before acting on it."`

	Suppliers           `embed:""`
	SupplierTimeout     time.Duration `default:"150s" group:"Suppliers" help:"Limit on one call to a supplier."`
	SupplierConcurrency int           `default:"256" group:"Suppliers" help:"Calls in flight, per supplier."`

	BookingTimeout time.Duration `default:"15m" group:"Timing" help:"How long a trip or a change may stay pending."`
	RetryMin       time.Duration `default:"500ms" group:"Timing" help:"Shortest pause between retries and polls."`
	RetryMax       time.Duration `default:"1m" group:"Timing" help:"Longest such pause."`
	RecheckFor     time.Duration `default:"24h" group:"Timing" help:"How long a DELETE is repeated after a PUT went unanswered."`
	ReconcileEvery time.Duration `default:"24h" group:"Timing" help:"How often booked legs are read back."`
	AttentionAfter time.Duration `default:"15m" group:"Timing" help:"How long a cancellation, void, refund or late capture may go unanswered before its trip is flagged."`

	WebhookURL    string   `name:"webhook-url" placeholder:"URL" group:"Notifications" help:"Where trip outcomes are posted."`
	WebhookSecret []string `placeholder:"whsec_…" group:"Notifications" help:"Key that signs them, of 24 to 64 bytes. With several, each signs."`
	SMTPURL       string   `name:"smtp-url" placeholder:"URL" group:"Notifications" help:"smtp://[user:password@]host[:port], or smtps://, for mail to customers."`
	MailFrom      string   `default:"tripapi@localhost" group:"Notifications" help:"Sender of that mail."`
	MailTemplates string   `placeholder:"DIR" group:"Notifications" help:"Folder with your own subject.txt, letter.txt or letter.html."`
}

// Suppliers is the settings that say who the suppliers are.
type Suppliers struct {
	Supplier       []string       `placeholder:"NAME=URL" group:"Suppliers" help:"A supplier's base URL, duffel://TOKEN@api.duffel.com, liteapi://KEY@book.liteapi.travel, or the word sandbox. Repeat the flag, or put commas between."`
	SupplierSecret []string       `placeholder:"NAME=whsec_…" group:"Suppliers" help:"Key of its callbacks."`
	SupplierRate   []string       `placeholder:"NAME=N" group:"Suppliers" help:"Most calls a second to it; no limit by default."`
	Flight         SupplierConfig `embed:"" prefix:"flight-" group:"Suppliers"`
	Hotel          SupplierConfig `embed:"" prefix:"hotel-" group:"Suppliers"`
	Car            SupplierConfig `embed:"" prefix:"car-" group:"Suppliers"`
	Payment        SupplierConfig `embed:"" prefix:"payment-" group:"Suppliers"`
	Sandbox        bool           `group:"Suppliers" help:"Use the sandbox for each supplier that has no URL. On loopback with no URL at all, that is the default."`
}

// Defaults returns the settings that no flag or variable has changed.
func Defaults() Config {
	var c Config
	if err := kong.ApplyDefaults(&c); err != nil {
		panic(err) // a tag above is wrong
	}
	return c
}

// Retention is a duration, or zero for the word forever.
type Retention time.Duration

// UnmarshalText reads the flag.
func (r *Retention) UnmarshalText(text []byte) error {
	d, err := time.ParseDuration(string(text))
	if string(text) != "forever" && (err != nil || d <= 0) {
		return fmt.Errorf("expected a duration such as 720h, or forever, but got %q", text)
	}
	*r = Retention(d)
	return nil
}

// SupplierConfig is the flags of a supplier that has its own, such as --flight-url.
type SupplierConfig struct {
	URL    string   `placeholder:"URL" help:"Base URL, a vendor's URL such as stripe://KEY@api.stripe.com, or the word sandbox."`
	Rate   float64  `placeholder:"N" help:"Most calls a second; no limit by default."`
	Secret []string `placeholder:"whsec_…" help:"Key of its callbacks."`
}

func (c *Config) check() error {
	keys, err := c.keys()
	errs := []error{err}
	host, _, err := net.SplitHostPort(c.Addr)
	if err != nil {
		errs = append(errs, fmt.Errorf("--addr: %w", err))
	} else if !keys.HasAPIKey() && !api.IsLoopback(host) {
		errs = append(errs, fmt.Errorf("--addr %s is not loopback, so anyone could book trips: set --api-key", c.Addr))
	}
	for _, d := range []struct {
		flag  string
		value time.Duration
	}{
		{"db-timeout", c.DBTimeout}, {"supplier-timeout", c.SupplierTimeout}, {"booking-timeout", c.BookingTimeout}, {"retry-min", c.RetryMin},
		{"recheck-for", c.RecheckFor}, {"reconcile-every", c.ReconcileEvery}, {"attention-after", c.AttentionAfter},
	} {
		if d.value <= 0 {
			errs = append(errs, fmt.Errorf("--%s must be above zero", d.flag))
		}
	}
	if defaults := Defaults(); c.RetryMin == defaults.RetryMin && c.RetryMax > 0 {
		c.RetryMin = min(c.RetryMin, c.RetryMax) // a bound that was left alone gives way to one that was set
	} else if c.RetryMax == defaults.RetryMax {
		c.RetryMax = max(c.RetryMin, c.RetryMax)
	}
	if c.RetryMax < c.RetryMin {
		errs = append(errs, fmt.Errorf("--retry-max (%s) must not be below --retry-min (%s)", c.RetryMax, c.RetryMin))
	}
	if c.SupplierConcurrency < 1 {
		errs = append(errs, errors.New("--supplier-concurrency must be at least 1"))
	}
	if c.DB == "" {
		errs = append(errs, errors.New("--db must not be empty"))
	}
	if c.WebhookURL != "" && len(given(c.WebhookSecret)) == 0 {
		errs = append(errs, errors.New("--webhook-url needs --webhook-secret, so that the receiver can tell who calls"))
	}
	suppliers, err := c.roster()
	if outside := slices.IndexFunc(suppliers, (*supplierSetup).isOutside); outside >= 0 && !keys.HasAPIKey() {
		errs = append(errs, fmt.Errorf("%s is not on this machine, so any program here could spend real money: set --api-key", suppliers[outside].flag("url")))
	}
	return errors.Join(append(errs, err)...)
}

func (c *Config) keys() (people.Keys, error) {
	return people.NewKeys(c.APIKey, c.OperatorKey, c.Operator)
}

// given returns the secrets without the space around them, and without those that are empty.
func given(secrets []string) (kept []string) {
	for _, secret := range secrets {
		if secret = strings.TrimSpace(secret); secret != "" {
			kept = append(kept, secret)
		}
	}
	return kept
}

func (c *Config) roster() (roster, error) {
	host, _, _ := net.SplitHostPort(c.Addr)
	return c.read(api.IsLoopback(host))
}
