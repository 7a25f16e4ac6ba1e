package tripstore

import (
	"slices"
	"strings"

	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/typed"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// A term is a value that finds a trip. Its start says what it is.
const (
	wholeMark = "= " // a reference or an email address, folded
	wordMark  = "~ " // one word of a name, folded, and then all the trip's words
	crowdMark = "* " // one word, of a trip with too many for that
	phoneMark = "+ " // a phone number's digits, the last first, so that a number is found without its country code
)

// longestCompany bounds the words in a term with wordMark. They are there so that the index alone answers a search for several.
const longestCompany = 120

func codeTerm(kind trip.Kind, code string) string { return string(kind) + " " + trip.Indexable(code) }

func wholeTerm(text string) string { return wholeMark + trip.Indexable(typed.Fold(text)) }

func phoneTerm(digits string) string {
	backwards := []byte(digits)
	slices.Reverse(backwards)
	return phoneMark + string(backwards)
}

// Terms lists a trip's codes, and the references that its suppliers have given.
func Terms(t *trip.Trip) (terms []string) {
	for i := range t.Legs {
		terms = append(terms, codeTerm(t.Legs[i].Kind, t.Legs[i].Code))
	}
	for _, reference := range t.References() {
		terms = append(terms, wholeTerm(reference))
	}
	return distinct(terms)
}

// paperTerms lists the rest: the order's reference, and what finds its people.
func paperTerms(papers trip.Papers) (terms []string) {
	add := func(whole, phone string) {
		if whole != "" {
			terms = append(terms, wholeTerm(whole))
		}
		if digits := typed.Digits(phone); digits != "" {
			terms = append(terms, phoneTerm(digits))
		}
	}
	add(papers.Reference, "")
	add(papers.Customer.Email, papers.Customer.Phone)
	for _, t := range papers.Travellers {
		add(t.Email, t.Phone)
	}
	names := namesOf(papers.Party)
	mark, company := wordMark, names
	if len(names) > longestCompany {
		mark, company = crowdMark, ""
	}
	for _, word := range strings.Fields(names) {
		terms = append(terms, mark+word+company)
	}
	return distinct(terms)
}

// wordsOf has O'Brien as obrien too.
func wordsOf(party trip.Party) (words []string) {
	const longest = 200 // bytes, so that any fits an index
	names := party.Customer.Name
	for _, t := range party.Travellers {
		names += " " + t.GivenName + " " + t.FamilyName
	}
	if words = typed.Words(names); strings.ContainsAny(names, "'’") {
		words = append(words, typed.Words(strings.NewReplacer("'", "", "’", "").Replace(names))...)
	}
	for i, word := range words {
		words[i] = strings.ToValidUTF8(word[:min(len(word), longest)], "")
	}
	return distinct(words)
}

// namesOf is the column that checks a trip for a word without the index: each word has a space before it.
func namesOf(party trip.Party) string {
	return strings.Join(slices.Insert(wordsOf(party), 0, ""), " ")
}

func distinct(terms []string) []string {
	slices.Sort(terms)
	return slices.Compact(terms)
}

func codeTerms(legs []trip.LegPlan) (terms []string) {
	for _, leg := range legs {
		terms = append(terms, codeTerm(leg.Kind, leg.Code))
	}
	return distinct(terms)
}

func addTerms(tx store.Tx, id string, terms ...string) error {
	for _, term := range terms {
		if err := tx.WriteAll(insertTerm.With(id, id, term)); err != nil {
			return err
		}
	}
	return nil
}

func removeTerms(tx store.Tx, id string, terms []string) error {
	if len(terms) == 0 {
		return nil
	}
	list, args := store.List(terms)
	_, err := tx.Exec("DELETE FROM trips_terms WHERE term IN "+list+" AND seq = (SELECT seq FROM trips WHERE id = ?)", append(args, id)...)
	return err
}
