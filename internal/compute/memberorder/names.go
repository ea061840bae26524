package memberorder

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/bep/golocales"
	"github.com/imprint/imprint/internal/base/fold"
)

// A cycle is the months or the days of the week in one language: each with its full and its short name.
type cycle [][2]string

// cycles has the names from CLDR, in the built-in languages and others in which data often comes.
// Weeks start on Monday.
var cycles = sync.OnceValue(func() (all []cycle) {
	for _, lang := range strings.Fields("en ar ar_SY zh ja ko fr de es pt it nl") {
		names := golocales.New(lang)
		week := newCycle(names.WeekdaysWide(), names.WeekdaysAbbreviated())
		all = append(all, newCycle(names.MonthsWide(), names.MonthsAbbreviated()), append(week[1:], week[0]))
	}
	return all
})

func newCycle(full, short []string) cycle {
	c := make(cycle, len(full))
	for i := range full {
		c[i][0] = fold.Key(full[i])
		if i < len(short) {
			c[i][1] = strings.TrimSuffix(fold.Key(short[i]), ".")
		}
	}
	return c
}

// asNames reads the names of months or of weekdays, in full or cut short.
func asNames(keys []string) reading {
	if len(keys) > 12 {
		return reading{}
	}
	for _, c := range cycles() {
		places := placeAll(keys, func(key string) (float64, bool) {
			key = strings.TrimSuffix(key, ".")
			at := slices.IndexFunc(c, func(names [2]string) bool {
				isStart := utf8.RuneCountInString(key) >= 3 && strings.HasPrefix(names[0], key)
				return isStart || key == names[0] || key == names[1]
			})
			return float64(at), at >= 0
		})
		if places != nil {
			return reading{places: places}
		}
	}
	return reading{}
}
