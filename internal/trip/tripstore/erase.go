package tripstore

import (
	"slices"

	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
	"github.com/tripsaga/tripsaga/sagakit"
)

// Erase removes a trip's people from its papers, from the search, and from the news of it that has yet to be sent.
func (s *Store) Erase(tx *sagakit.Tx, id string, t *trip.Trip) error {
	papers, err := decodePapers(s.papers.Get(tx, id))
	if err != nil {
		return err
	}
	terms := paperTerms(papers)
	papers.Erase()
	kept := append(Terms(t), paperTerms(papers)...)
	if err := removeTerms(tx, id, slices.DeleteFunc(terms, func(term string) bool { return slices.Contains(kept, term) })); err != nil {
		return err
	}
	if _, err := tx.Exec("UPDATE trips SET names = '' WHERE id = ?", id); err != nil {
		return err
	}
	if err := sagakit.Rewrite(tx, func(news *view.Announced) { news.Data.Erase() }, view.Announced{}.Kind()); err != nil {
		return err
	}
	return writePapers(tx, id, papers)
}
