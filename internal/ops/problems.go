package ops

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/tripsaga/tripsaga/internal/notify"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// maxCounted is where the engine stops counting.
const maxCounted = 10_000

// Problem is something outside that is holding work up.
type Problem struct {
	// Queue is the name that pause and resume take.
	Queue   string `json:"queue"`
	Text    string `json:"text" doc:"For a person."`
	Waiting int    `json:"waiting" doc:"It stops at 10,000."`
	Paused  bool   `json:"paused"`
}

// queue is a link's work. waiting leaves out routine work that is not yet due.
type queue struct {
	sagakit.Backlog
	waiting, retrying int
}

func (d *Desk) queues(ctx context.Context) (map[string]queue, error) {
	backlogs, err := d.Engine.Backlogs(ctx)
	if err != nil {
		return nil, err
	}
	queues := map[string]queue{}
	return queues, d.Engine.View(ctx, func(db store.Reader) error {
		for _, link := range d.Links() {
			var q queue
			if i := slices.IndexFunc(backlogs, func(b sagakit.Backlog) bool { return b.Name == link.queue }); i >= 0 {
				q.Backlog = backlogs[i]
			}
			urgent, urgentErr := sagakit.Waiting(db, link.queue, sagakit.Urgent)
			if q.retrying, err = sagakit.Waiting(db, link.queue, sagakit.Retrying); cmp.Or(err, urgentErr) != nil {
				return cmp.Or(err, urgentErr)
			}
			q.waiting = min(max(urgent+q.retrying, q.Due), maxCounted)
			queues[link.queue] = q
		}
		return nil
	})
}

// problems goes by what is stored too, since another replica, or an earlier run, may have made the calls that failed.
func (d *Desk) problems(queues map[string]queue) (problems []Problem) {
	for _, link := range d.Links() {
		q := queues[link.queue]
		who, work := describe(link)
		var what string
		switch {
		case q.Paused && link.queue == notify.Webhook:
			what = "Webhooks are stopped, by an operator or because their receiver answered 410 Gone."
		case q.Paused:
			what = fmt.Sprintf("Calls to the %s are paused. Deadlines run on, so trips that need it will time out.", who)
		case link.Trouble != "":
			what = fmt.Sprintf("The %s is not working (%s).", who, link.Trouble)
		case q.retrying > 0:
			what = fmt.Sprintf("The %s has left some %s unfinished, which will be tried again.", who, work)
		default:
			continue
		}
		problems = append(problems, Problem{link.queue, what + " " + describeWaiting(work, q.waiting), q.waiting, q.Paused})
	}
	return problems
}

func describe(link Link) (who, work string) {
	switch link.Name {
	case Broker:
		return "broker", "messages"
	case notify.Webhook:
		return "webhook receiver", "webhooks"
	case notify.Mail:
		return "mail server", "letters"
	case "supplier " + trip.Payments:
		return "payment provider", "payments"
	}
	return link.queue + " supplier", "bookings"
}

func describeWaiting(work string, count int) string {
	text := message.NewPrinter(language.English).Sprintf("%s waiting: %d", strings.ToUpper(work[:1])+work[1:], count)
	if count == maxCounted {
		text += " or more"
	}
	return text + "."
}
