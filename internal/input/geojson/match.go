package geojson

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
)

// Property returns one of a shape's properties, whose name may be in any case.
func (s Shape) Property(name string) string {
	if value, exact := s.Properties[name]; exact {
		return value
	}
	for _, own := range slices.Sorted(maps.Keys(s.Properties)) {
		if fold.Equal(own, name) {
			return s.Properties[own]
		}
	}
	return ""
}

// Match returns, for each shape, the index of the key that its property equals, or -1. Leading zeros do not count, so
// the key 4 finds the shape 004, unless another shape is 4 exactly.
func (f *File) Match(property string, keys []string) []int {
	exact, unpadded := map[string]int{}, map[string]int{}
	for i, key := range keys {
		exact[fold.Key(key)], unpadded[withoutZeros(key)] = i, i
	}
	taken := fold.Set{} // a key that some shape has exactly is matched in no other way
	for _, s := range f.Shapes {
		taken.Add(s.Property(property))
	}
	matches := make([]int, len(f.Shapes))
	for i, s := range f.Shapes {
		value := s.Property(property)
		if at, ok := exact[fold.Key(value)]; ok {
			matches[i] = at
		} else if at, ok := unpadded[withoutZeros(value)]; ok && !taken.Has(keys[at]) {
			matches[i] = at
		} else {
			matches[i] = -1
		}
	}
	return matches
}

func withoutZeros(text string) string {
	key := fold.Key(text)
	if !decimal.Digits(key) {
		return key
	}
	return "0" + strings.TrimLeft(key, "0")
}

// CountMatched counts the keys that have a shape.
func (f *File) CountMatched(property string, keys []string) int {
	found := map[int]bool{}
	for _, at := range f.Match(property, keys) {
		found[at] = true
	}
	delete(found, -1)
	return len(found)
}

// Advise says why few or none of some keys have a shape, and what to do.
func (f *File) Advise(property string, keys []string) string {
	names, best, most := fold.Set{}, "", f.CountMatched(property, keys)
	var values []string
	for _, s := range f.Shapes {
		names.Add(slices.Sorted(maps.Keys(s.Properties))...)
		if value := s.Property(property); value != "" {
			values = append(values, value)
		}
	}
	all := slices.Sorted(slices.Values(names.Texts()))
	for _, name := range all {
		if n := f.CountMatched(name, keys); n > most {
			best, most = name, n
		}
	}
	switch {
	case best != "":
		return fmt.Sprintf("write match = %s, which finds %d of them", diag.Quote(best), most)
	case values == nil:
		return fmt.Sprintf(
			"no shape in %s has that property; they have %s", path.Base(f.Name), cmp.Or(diag.QuoteSome(all), "none"))
	}
	return fmt.Sprintf(
		"the members are like %s and the shapes like %s; group by the shapes' codes, which a join can supply",
		diag.QuoteSome(keys[:min(len(keys), 3)]), diag.QuoteSome(values[:min(len(values), 3)]))
}
