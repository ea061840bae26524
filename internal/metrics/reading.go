package metrics

import (
	"cmp"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/base/fold"
)

// A Reading says how the cells of a column are written. An empty list, unlike
// a nil one, makes an exception to a wider entry of [columns].
type Reading struct {
	Missing   []string `json:"missing,omitzero"`
	Date      string   `json:"date,omitempty"`
	Language  string   `json:"language,omitempty"`   // of the months' names in Date
	FirstYear int      `json:"first_year,omitempty"` // of its years of two digits
	Strip     []string `json:"strip,omitzero"`
	Separator string   `json:"separator,omitempty"`
	Position  int      `json:"position,omitempty"`
	FillDown  bool     `json:"fill_down,omitempty"`
	MatchCase bool     `json:"match_case,omitempty"`
	DateNames
}

// DateNames are the names that a column's dates may hold. The bundle's script cannot know them, so they are declared.
type DateNames struct {
	Months []string       `json:"month_names,omitempty"` // from January, each with | between its spellings
	Eras   []calendar.Era `json:"eras,omitempty"`
}

// DateSettings says how the column's dates are written.
func (r Reading) DateSettings() calendar.Settings {
	return calendar.Settings{Format: cmp.Or(r.Date, calendar.ISO), Language: r.Language, FirstYear: r.FirstYear}
}

// NamesIn returns the names that a format reads.
func NamesIn(f *calendar.Format) DateNames {
	names := DateNames{Eras: f.Eras}
	for _, spellings := range f.Months {
		names.Months = append(names.Months, strings.Join(spellings, "|"))
	}
	return names
}

// Readings are the entries of [columns] that say more than a description, by their keys.
type Readings map[string]Reading

// In returns a function that merges the entries that apply to one of a header's columns. Of two that
// set the same thing, the more particular wins. A list of its result is nil if it is empty.
func (all Readings) In(header []string) func(column string) Reading {
	applying := Applying(all, header)
	return func(column string) Reading { return all.merge(applying(column)) }
}

func (all Readings) merge(keys []string) (r Reading) {
	for _, key := range keys {
		own := all[key]
		if own.Date != "" {
			r.Date, r.Language, r.FirstYear, r.DateNames = own.Date, own.Language, own.FirstYear, own.DateNames
		}
		r.Separator, r.Position = cmp.Or(own.Separator, r.Separator), cmp.Or(own.Position, r.Position)
		r.FillDown, r.MatchCase = r.FillDown || own.FillDown, r.MatchCase || own.MatchCase
		if own.Missing != nil {
			r.Missing = append([]string(nil), own.Missing...)
		}
		if own.Strip != nil {
			r.Strip = append([]string(nil), own.Strip...)
		}
	}
	return r
}

// KeepNames gives each entry the DateNames that a release declared for it. Those stand, though CLDR changes.
func (all Readings) KeepNames(released Readings) {
	for key, r := range all {
		r.DateNames = released[key].DateNames
		all[key] = r
	}
}

// Applying returns a function that lists the keys of the entries that name one of a header's columns, the most
// particular last. There may be thousands, so only those that end in * are tried one by one.
func Applying[V any](entries map[string]V, header []string) func(column string) []string {
	exact, patterns := map[string][]string{}, []string(nil)
	for key := range entries {
		exact[fold.Key(key)] = append(exact[fold.Key(key)], key)
		if strings.HasSuffix(fold.Key(key), "*") && !fold.Contains(header, key) {
			patterns = append(patterns, key)
		}
	}
	delete(exact, "")
	slices.SortFunc(patterns, func(a, b string) int { return cmp.Compare(len(fold.Key(a)), len(fold.Key(b))) })
	return func(column string) []string {
		isOther := func(key string) bool { return fold.Equal(key, column) || !Names(key, column, nil) }
		return append(slices.DeleteFunc(slices.Clone(patterns), isOther), exact[fold.Key(column)]...)
	}
}

// Names reports whether a name from report.toml means one of a header's columns. One
// that ends in * means all that start so, unless a column has that very name.
func Names(name, column string, header []string) bool {
	key, column := fold.Key(name), fold.Key(column)
	start, isPattern := strings.CutSuffix(key, "*")
	fitsPattern := isPattern && strings.HasPrefix(column, start)
	return column != "" && (key == column || fitsPattern && !fold.Contains(header, name))
}

// Expand lists the columns that a name means, in the order of the header, and each name once.
func Expand(name string, header []string) (columns []string) {
	seen := fold.Set{}
	for _, column := range header {
		if Names(name, column, header) && !seen.Has(column) {
			seen.Add(column)
			columns = append(columns, column)
		}
	}
	return columns
}
