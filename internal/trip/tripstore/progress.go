package tripstore

import (
	"bytes"

	"github.com/go-json-experiment/json"

	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
	"github.com/tripsaga/tripsaga/sagakit"
)

// Update handles its command, as do the methods that follow.
func (s *Store) Update(tx *sagakit.Tx, c trip.Update) error { return s.project(tx, trip.Progress(c)) }

func (s *Store) Confirm(tx *sagakit.Tx, c trip.Confirm) error {
	return s.settle(tx, trip.Progress(c), view.ConfirmedNews)
}

func (s *Store) Abort(tx *sagakit.Tx, c trip.Abort) error {
	return s.settle(tx, trip.Progress(c), view.AbortedNews)
}

func (s *Store) Cancel(tx *sagakit.Tx, c trip.Cancel) error {
	return s.settle(tx, trip.Progress(c), view.CancelledNews)
}

func (s *Store) Complete(tx *sagakit.Tx, c trip.Complete) error {
	return s.settle(tx, trip.Progress(c), view.CompletedNews)
}

func (s *Store) Flag(tx *sagakit.Tx, c trip.Flag) error {
	tx.AfterCommit(func() { s.config.Observe(trip.Progress(c), true) })
	return s.announce(tx, trip.Progress(c), view.AttentionNews)
}

func (s *Store) AnnounceChange(tx *sagakit.Tx, c trip.AnnounceChange) error {
	return s.announce(tx, trip.Progress(c), view.ChangedNews)
}

func (s *Store) AnnounceDisruption(tx *sagakit.Tx, c trip.AnnounceDisruption) error {
	return s.announce(tx, trip.Progress(c), view.DisruptedNews)
}

func (s *Store) settle(tx *sagakit.Tx, p trip.Progress, news view.News) error {
	if err := s.project(tx, p); err != nil {
		return err
	}
	tx.AfterCommit(func() { s.config.Observe(p, false) })
	return s.announce(tx, p, news)
}

func (s *Store) project(tx *sagakit.Tx, p trip.Progress) error {
	tx.AfterCommit(func() { s.watchers.tell(p.TripID, &p.Trip) })
	if p.Moved {
		if err := writeStatus(tx, p); err != nil {
			return err
		}
	}
	for _, reference := range p.References {
		if err := addTerms(tx, p.TripID, wholeTerm(reference)); err != nil {
			return err
		}
	}
	for _, entry := range p.Entries {
		if err := post(tx, p, entry); err != nil {
			return err
		}
	}
	return s.fileDocuments(tx, p.TripID, p.Documents)
}

func (s *Store) fileDocuments(tx *sagakit.Tx, id string, documents trip.Documents) error {
	if documents.JSON == nil {
		return nil
	}
	papers, err := decodePapers(s.papers.Get(tx, id))
	if err != nil || bytes.Equal(papers.Of(documents.Place).Documents, documents.JSON) {
		return err
	}
	papers.Of(documents.Place).Documents = documents.JSON
	return writePapers(tx, id, papers)
}

func (s *Store) announce(tx *sagakit.Tx, p trip.Progress, news view.News) error {
	if !s.config.Announces(news) {
		return nil
	}
	papers, err := decodePapers(s.papers.Get(tx, p.TripID))
	if err != nil {
		return err
	}
	announced := view.Announced{Type: news, Timestamp: tx.Now(), Data: view.Of(p.TripID, trip.Stored{Trip: p.Trip}, papers)}
	var size byteCount
	if err := json.MarshalWrite(&size, &announced); err != nil {
		return err
	}
	if int(size) > s.config.MaxAnnouncement {
		announced.Abridge()
	}
	return tx.Publish(announced)
}

type byteCount int

func (n *byteCount) Write(p []byte) (int, error) {
	*n += byteCount(len(p))
	return len(p), nil
}
