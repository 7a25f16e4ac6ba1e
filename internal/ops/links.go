package ops

import (
	"github.com/tripsaga/tripsaga/internal/notify"
	"github.com/tripsaga/tripsaga/internal/remote"
)

// Broker is the name of the link to the broker.
const Broker = "broker"

// Link is something outside that trips wait for, as this replica sees it.
type Link struct {
	Name    string // Broker, "webhook", "mail" or "supplier NAME"
	Trouble string // "" while it is well
	queue   string // where its work waits
}

// Links reports on each of them.
func (d *Desk) Links() (links []Link) {
	if d.HasBroker {
		link := Link{Name: Broker, queue: "sagakit.outbox"}
		if err := d.Engine.BrokerErr(); err != nil {
			link.Trouble = err.Error()
		}
		links = append(links, link)
	}
	for _, s := range d.Suppliers {
		links = append(links, linkTo("supplier "+s.Name, s.Name, s.Client))
	}
	if d.Webhook != nil {
		links = append(links, linkTo(notify.Webhook, notify.Webhook, d.Webhook))
	}
	if d.Mailer != nil {
		links = append(links, Link{notify.Mail, d.Mailer.Trouble(), notify.Mail})
	}
	return links
}

func linkTo(name, queue string, client *remote.Client) Link {
	if health := client.Health(); health.State != remote.Healthy {
		return Link{name, health.State + ": " + health.LastProblem, queue}
	}
	return Link{Name: name, queue: queue}
}
