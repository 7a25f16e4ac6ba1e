package demo

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tripsaga/tripsaga/sagakit"
)

const pollInterval = 5 * time.Millisecond

// line is a message that one participant sent or published.
type line struct {
	participant string
	sagakit.Entry
}

// Tell waits until the flow has reached one of the endings, and prints its messages.
func (s *Stage) Tell(ctx context.Context, flow string, endings ...sagakit.Message) error {
	isEnding := func(l line) bool {
		return slices.ContainsFunc(endings, func(m sagakit.Message) bool { return m.Kind() == l.Kind })
	}
	for {
		story, err := s.story(ctx, flow)
		if err != nil {
			return fmt.Errorf("wait for the end of %s: %w", flow, err)
		}
		if slices.ContainsFunc(story, isEnding) {
			printStory(flow, story)
			return nil
		}
		time.Sleep(pollInterval)
	}
}

// story merges the participants' histories by cause, since their timestamps can tie:
// what follows the receipt of a message comes after the sending of it.
func (s *Stage) story(ctx context.Context, flow string) (story []line, err error) {
	histories := make([][]sagakit.Entry, len(s.members))
	for i, m := range s.members {
		if histories[i], err = m.engine.History(ctx, flow); err != nil {
			return nil, err
		}
	}
	sent := map[string]bool{}
	canGoOn := func(history []sagakit.Entry) bool {
		return len(history) > 0 && (history[0].Type != sagakit.ReceivedEntry || sent[history[0].Kind])
	}
	for {
		i := slices.IndexFunc(histories, canGoOn)
		if i < 0 {
			return story, nil
		}
		entry := histories[i][0]
		histories[i] = histories[i][1:]
		if entry.Type != sagakit.ReceivedEntry {
			sent[entry.Kind] = true
			story = append(story, line{s.members[i].Name, entry})
		}
	}
}

func printStory(flow string, story []line) {
	fmt.Println(flow)
	for _, l := range story {
		text := fmt.Sprintf("  %-9s %-7s %s: %s", l.participant, l.Type, l.Kind, l.Note)
		fmt.Println(strings.TrimSuffix(text, ": "))
	}
}
