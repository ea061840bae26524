// Package author holds the people and organisations that a report is cited by, and reads them from report.toml.
package author

import (
	"strings"
	"unicode"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/base/tomlfile"
)

// An Author is an organisation, which has only a Name, or else a person.
type Author struct {
	Name          string
	Family, Given string // Given may be empty
	ORCID         string // as a URL; may be empty
}

// IsPerson reports whether the author is a person, and not an organisation.
func (a Author) IsPerson() bool { return a.Family != "" }

// String is the name as a page shows it. A name in Chinese, Japanese or Korean script has the family name first.
func (a Author) String() string {
	isOtherScript := func(r rune) bool {
		return unicode.IsLetter(r) &&
			!unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Lm)
	}
	switch {
	case !a.IsPerson():
		return a.Name
	case a.Given != "" && transcribed().MatchString(a.Family+a.Given):
		return a.Given + "・" + a.Family
	case !strings.ContainsFunc(a.Family+a.Given, isOtherScript):
		return a.Family + a.Given
	}
	return strings.TrimSpace(a.Given + " " + a.Family)
}

// transcribed matches a foreign name as Japanese writes it, which keeps its own order.
var transcribed = pattern.Lazy(`^[\p{Katakana}ー・]+$`)

// Inverted is the name as an index has it: "Lindqvist, Ada".
func (a Author) Inverted() string {
	if a.Given == "" {
		return a.String()
	}
	return a.Family + ", " + a.Given
}

const example = `{ family = "Lindqvist", given = "Ada" } for a person, or { name = "Data Lab" } for an organisation`

// Read reads a list of texts and tables, or one alone.
func Read(t *tomlfile.Table, key string, problems *diag.List) (authors []Author) {
	for _, item := range t.Items(key) {
		if item.Table == nil {
			authors = append(authors, Author{Name: item.Text})
			checkText(item, problems)
		} else {
			authors = append(authors, readTable(item.Table))
		}
	}
	return authors
}

// inverted matches "Smith, Jane", but not "Example, Inc." or "University of California, Berkeley".
var inverted = pattern.Lazy(`^(\p{Lu}[\pL'’-]+), (\p{Lu}(?:\p{Ll}{3,}|\.)[\pL .-]*)$`)

func checkText(item tomlfile.Item, problems *diag.List) {
	if match := inverted().FindStringSubmatch(item.Text); match != nil {
		problems.Flag(diag.PersonAsText.Of(), item.Pos,
			"a plain text is cited as an organisation; for a person write { family = %q, given = %q }, and otherwise { name = %q }",
			match[1], match[2], item.Text)
	}
}

func readTable(t *tomlfile.Table) Author {
	text := func(key string) string { return strings.TrimSpace(t.String(key)) }
	a := Author{Name: text("name"), Family: text("family"), Given: text("given"), ORCID: text("orcid")}
	t.Done()
	if (a.Name == "") == (a.Family == "") || a.Name != "" && a.Given+a.ORCID != "" {
		t.Errorf("name", "this author is neither a person nor an organisation; write %s", example)
	}
	if match := orcid().FindStringSubmatch(a.ORCID); match != nil && hasCheckDigit(strings.ToUpper(match[1])) {
		a.ORCID = "https://orcid.org/" + strings.ToUpper(match[1])
	} else if a.ORCID != "" {
		t.Errorf("orcid",
			"%s is not an ORCID iD, or has a wrong digit; copy it from the person's record, like 0000-0002-1825-0097",
			diag.Quote(a.ORCID))
	}
	return a
}

var orcid = pattern.Lazy(`^(?:(?:https?://)?orcid\.org/)?((?:[0-9]{4}-){3}[0-9]{3}[0-9Xx])$`)

// hasCheckDigit applies ISO 7064, MOD 11-2.
func hasCheckDigit(id string) bool {
	digits, total := strings.ReplaceAll(id, "-", ""), 0
	for _, digit := range digits[:15] {
		total = 2 * (total + int(digit-'0'))
	}
	return digits[15] == "0123456789X"[(12-total%11)%11]
}
