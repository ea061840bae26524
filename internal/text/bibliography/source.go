package bibliography

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/project/author"
)

// A Source is the fields of a CSL item that readers see.
type Source struct {
	ID          field  `json:"id"`
	Key         field  `json:"citation-key,omitempty"`
	Type        field  `json:"type,omitempty"`
	Language    field  `json:"language,omitempty"`
	Authors     []name `json:"author,omitempty"`
	Editors     []name `json:"editor,omitempty"`
	Directors   []name `json:"director,omitempty"`
	BookAuthors []name `json:"container-author,omitempty"`
	Translators []name `json:"translator,omitempty"`
	Issued      date   `json:"issued,omitzero"`
	Original    date   `json:"original-date,omitzero"`
	Status      field  `json:"status,omitempty"` // such as "forthcoming"
	Title       field  `json:"title,omitempty"`
	Container   field  `json:"container-title,omitempty"`
	Conference  field  `json:"event-title,omitempty"`
	Series      field  `json:"collection-title,omitempty"`
	Authority   field  `json:"authority,omitempty"` // such as a court
	Section     field  `json:"section,omitempty"`
	Archive     field  `json:"archive,omitempty"`
	Genre       field  `json:"genre,omitempty"` // such as "PhD thesis"
	Number      field  `json:"number,omitempty"`
	Edition     field  `json:"edition,omitempty"`
	Version     field  `json:"version,omitempty"`
	Volume      field  `json:"volume,omitempty"`
	Issue       field  `json:"issue,omitempty"`
	Pages       field  `json:"page,omitempty"`
	Place       field  `json:"publisher-place,omitempty"`
	Publisher   field  `json:"publisher,omitempty"`
	DOI         field  `json:"DOI,omitempty"`
	URL         field  `json:"URL,omitempty"`
	Accessed    date   `json:"accessed,omitzero"`
}

// A field is a text, which CSL may also write as a number.
type field string

func (f *field) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, new(float64)) == nil && string(data) != "null" {
		*f = field(data)
		return nil
	}
	return json.Unmarshal(data, (*string)(f))
}

// String is the text on one line, without the marks that would turn the text around it.
func (f field) String() string {
	isSpace := func(r rune) bool { return r != '\u00a0' && unicode.IsSpace(r) || unicode.IsControl(r) }
	return strings.Join(strings.FieldsFunc(bidiControl().ReplaceAllString(string(f), ""), isSpace), " ")
}

var bidiControl = pattern.Lazy(`[\x{202a}-\x{202e}\x{2066}-\x{2069}]`)

// A name is a person's or, if it is literal, an organisation's.
type name struct {
	Literal     field `json:"literal,omitempty"`
	Given       field `json:"given,omitempty"`
	Dropping    field `json:"dropping-particle,omitempty"`
	NonDropping field `json:"non-dropping-particle,omitempty"`
	Family      field `json:"family,omitempty"`
	Suffix      field `json:"suffix,omitempty"`
}

// String is the name in the order in which it is spoken.
func (n name) String() string {
	family := (n.Dropping + " " + n.NonDropping + " ").String()
	if family != "" && !strings.ContainsAny(family[len(family)-1:], "-'") && !strings.HasSuffix(family, "’") {
		family += " " // van der Berg, but al-Farabi and d’Alembert
	}
	a := author.Author{
		Name: cmp.Or(n.Literal, n.Given).String(), Given: n.Given.String(), Family: family + n.Family.String(),
	}
	return strings.TrimSpace(a.String() + " " + n.Suffix.String())
}

// A date has its year, month and day as far as they are known, or else words. A range has two lists of parts.
type date struct {
	Parts   [][]field `json:"date-parts,omitempty"`
	Circa   any       `json:"circa,omitempty"` // a number, a text or true
	Literal field     `json:"literal,omitempty"`
	Raw     field     `json:"raw,omitempty"`
}

// part returns the year, month or day of the date's start, by its index, or 0.
func (d date) part(index int) int {
	if len(d.Parts) == 0 || index >= len(d.Parts[0]) {
		return 0
	}
	n, _ := strconv.Atoi(d.Parts[0][index].String())
	return n
}

// day writes the date as YYYY-MM-DD, or returns "" if it is no whole day.
func (d date) day() string {
	day := fmt.Sprintf("%04d-%02d-%02d", d.part(0), d.part(1), d.part(2))
	if _, err := time.Parse(time.DateOnly, day); err != nil || len(d.Parts) > 1 {
		return ""
	}
	return day
}

// years writes the year, or those of a range, or the date's words. It is empty if there is no date.
func (d date) years() string {
	var years []string
	for _, parts := range d.Parts {
		if len(parts) > 0 { // a range that is still open ends in 0
			years = append(years, strings.Replace(strings.TrimLeft(parts[0].String(), "0"), "-", "−", 1))
		}
	}
	text := cmp.Or(strings.Join(slices.Compact(years), "–"), d.Literal.String(), d.Raw.String())
	if text != "" && d.Circa != nil && d.Circa != false {
		return "~" + text
	}
	return text
}
