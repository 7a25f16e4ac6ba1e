package typed

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// plainLetters is for the letters whose stroke or ligature Unicode does not take apart.
var plainLetters = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ð", "d", "ħ", "h", "ı", "i", "æ", "ae", "œ", "oe", "þ", "th", "’", "'")

// Fold returns the form in which text is searched for: with no case, no accents and no space around it.
func Fold(text string) string {
	if text = strings.TrimSpace(text); !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(text)
	}
	bare := strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Mn, unicode.Cf) {
			return -1
		}
		return r
	}, norm.NFKD.String(cases.Fold().String(norm.NFKC.String(text))))
	return plainLetters.Replace(bare)
}

// Words returns the folded words of a name. O'Brien is o and brien.
func Words(name string) []string {
	return strings.FieldsFunc(Fold(name), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) })
}

// Digits returns those of a phone number, without the zeros that are dialled only at home or only from abroad.
func Digits(phone string) string {
	digits := strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, strings.Replace(Fold(phone), "(0)", "", 1))
	return strings.TrimLeft(digits, "0")
}
