package metrics

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/fold"
)

// A Reading says how the cells of a column are written. An empty list, unlike
// a nil one, makes an exception to a wider entry of [columns].
type Reading struct {
	Missing   []string `json:"missing,omitzero"`
	Date      string   `json:"date,omitempty"`
	Strip     []string `json:"strip,omitzero"`
	Separator string   `json:"separator,omitempty"`
	Position  int      `json:"position,omitempty"`
	FillDown  bool     `json:"fill_down,omitempty"`
	MatchCase bool     `json:"match_case,omitempty"`
}

// Readings are the entries of [columns] that say more than a description, by their keys.
type Readings map[string]Reading

// Of merges the entries that apply to one of a header's columns. Of two that set
// the same thing, the more particular wins. A list of the result is nil if it is empty.
func (all Readings) Of(column string, header []string) (r Reading) {
	for _, key := range Applying(all, column, header) {
		own := all[key]
		r.Date, r.Separator = cmp.Or(own.Date, r.Date), cmp.Or(own.Separator, r.Separator)
		r.Position = cmp.Or(own.Position, r.Position)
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

// Applying lists the keys of entries that name one of a header's columns, the most particular last.
func Applying[V any](entries map[string]V, column string, header []string) (keys []string) {
	for key := range entries {
		if Names(key, column, header) {
			keys = append(keys, key)
		}
	}
	reach := func(key string) int {
		if fold.Equal(key, column) {
			return math.MaxInt
		}
		return len(fold.Key(key))
	}
	slices.SortFunc(keys, func(a, b string) int { return cmp.Compare(reach(a), reach(b)) })
	return keys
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
