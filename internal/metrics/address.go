package metrics

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
)

// An Address is a figure's name followed by member keys.
type Address []string

// ClaimAddress is how errata, quotations and the diff name a claim.
func ClaimAddress(name string) Address { return Address{"claims", name} }

// Forms are the words that may follow an address in prose, to show a cell other than by its value.
var Forms = append([]string{"n", "of", "fraction", "full", "interval"}, LaterForms...)

// LaterForms came after format 1, so a report may have a unit of such a name.
var LaterForms = []string{"abs", "highest", "lowest", "margin", "p", "df"}

var quotedPart = pattern.Lazy(`^(?:"(?:[^"\\]|\\.)*"|'[^']*')`)

// barePart returns the start of text that needs no quotes: letters, digits, _ and -.
func barePart(text string) string {
	rest := strings.TrimLeftFunc(text, func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsNumber(r) || r == '_' || r == '-' || unicode.IsMark(r)
	})
	return text[:len(text)-len(rest)]
}

// CutAddress reads an address, written like a dotted TOML key, from the start
// of text and returns what follows it.
func CutAddress(text string) (address Address, rest string, err error) {
	for {
		part := barePart(text)
		if part == "" {
			part = quotedPart().FindString(text)
		}
		if part == "" {
			return nil, "", errors.New(
				`not an address; write a figure and its keys with dots, such as by_sector."News & media"`)
		}
		text = text[len(part):]
		switch part[0] {
		case '\'':
			part = part[1 : len(part)-1]
		case '"':
			part, err = strconv.Unquote(part)
			if err != nil {
				return nil, "", errors.New(`bad escape in a quoted key; write a backslash as \\`)
			}
		}
		address = append(address, part)
		var more bool
		text, more = strings.CutPrefix(text, ".")
		if !more {
			return address, text, nil
		}
	}
}

// ParseAddress reads a text that is one whole address.
func ParseAddress(text string) (Address, error) {
	address, rest, err := CutAddress(strings.TrimSpace(text))
	if err != nil {
		return nil, fmt.Errorf("%s is %w", diag.Quote(text), err)
	}
	if rest != "" {
		return nil, fmt.Errorf("%s is not an address; put a key that holds spaces or punctuation in quotes",
			diag.Quote(text))
	}
	return address, nil
}

// IsName reports whether text needs no quotes in an address.
func IsName(text string) bool { return text != "" && barePart(text) == text }

func (a Address) String() string {
	parts := slices.Clone(a)
	for i, part := range parts {
		if !IsName(part) {
			parts[i] = strconv.Quote(part)
		}
	}
	return strings.Join(parts, ".")
}

// Key is equal for addresses of the same cell.
func (a Address) Key() string {
	parts := make([]string, len(a))
	for i, part := range a {
		parts[i] = fold.Key(part)
	}
	return strings.Join(parts, "\x00")
}

// Address returns the address of the cell in the named figure.
func (c Cell) Address(figure string) Address { return append(Address{figure}, c.Key...) }

// Figure finds a figure and returns its name as report.toml spells it. A
// figure that failed to compute is a nil entry, and yields diag.ErrReported.
func (m *Metrics) Figure(name string) (string, *Figure, error) {
	if _, exact := m.Figures[name]; !exact {
		m.indexing.Do(func() { m.figureNames = fold.NewSet(slices.Collect(maps.Keys(m.Figures))...) })
		spelling, ok := m.figureNames.Spelling(name)
		if !ok {
			return "", nil, diag.Unknown("figure", name, m.figureNames.Texts())
		}
		name = spelling
	}
	if m.Figures[name] == nil {
		return "", nil, diag.ErrReported
	}
	return name, m.Figures[name], nil
}

// Find returns the index of the cell at address, which starts with the
// figure's name.
func (f *Figure) Find(address Address) (int, error) {
	keys, dimensions := address[1:], f.Dimensions()
	if len(f.Cells) == 0 {
		return 0, fmt.Errorf("%s has no cells, because no row is in its base; check its among", address[0])
	}
	if len(keys) != len(dimensions) {
		return 0, fmt.Errorf("%s does not name one cell; write an address such as %s",
			address, f.Cells[0].Address(address[0]))
	}
	index, unknown := f.locate(keys)
	if unknown < 0 {
		return index, nil
	}
	err := diag.Unknown("member of "+dimensions[unknown], keys[unknown], f.Keys(unknown))
	for group, member := range f.References {
		if fold.Equal(keys[unknown], Qualified(group, member)) {
			err = fmt.Errorf("%s has no value, since the other members of %s are compared with it", address, group)
		}
	}
	if f.MinCount > 0 && slices.Contains(f.Keys(unknown), DefaultOther) {
		err = fmt.Errorf("%w (a value of fewer than %d rows is in %s, unless the group's order lists it)",
			err, f.MinCount, DefaultOther)
	}
	return 0, err
}

// CellAt finds the cell at an address, and its figure.
func (m *Metrics) CellAt(address Address) (*Figure, Cell, error) {
	_, f, err := m.Figure(address[0])
	if err != nil {
		return nil, Cell{}, err
	}
	index, err := f.Find(address)
	if err != nil {
		return nil, Cell{}, err
	}
	return f, f.Cells[index], nil
}

// Fitting lists the figures that have a name, or that fit a pattern in which * stands for any text.
func Fitting(pattern string, figures []string) ([]string, error) {
	literal := strings.NewReplacer(`\`, `\\`, "?", `\?`, "[", `\[`).Replace(fold.Key(pattern))
	found := slices.DeleteFunc(slices.Clone(figures), func(name string) bool {
		fits, _ := path.Match(literal, fold.Key(name))
		return !fits
	})
	switch {
	case len(found) > 0:
		return found, nil
	case strings.Contains(pattern, "*"):
		return nil, fmt.Errorf("no figure's name fits %s; the names are %s", pattern, diag.QuoteSome(figures))
	}
	return nil, diag.Unknown("figure", pattern, figures)
}

// A Quotation names a cell of a release: report:figure.key@1.1.
type Quotation struct {
	Report  string
	Address Address
	Version Version
}

// ParseQuotation reads what String writes.
func ParseQuotation(text string) (Quotation, error) {
	report, rest, _ := strings.Cut(text, ":")
	address, rest, err := CutAddress(rest)
	number, pinned := strings.CutPrefix(rest, "@")
	if err != nil || !pinned || !IsName(report) {
		return Quotation{}, fmt.Errorf(`%s is not a cell of a release; write it like "report:figure.key@1.0"`,
			diag.Quote(text))
	}
	version, err := ParseVersion(number)
	return Quotation{report, address, version}, err
}

func (q Quotation) String() string { return fmt.Sprintf("%s:%s@%s", q.Report, q.Address, q.Version) }
