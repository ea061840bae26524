package memberorder

import (
	"cmp"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/calendar"
)

// A Doubt is a reason not to join members by a line.
type Doubt int

// The doubts.
const (
	Alphabetical Doubt = iota + 1 // the members are words in no order of their own
	Unsorted                      // they hold numbers, which do not rise
	Ambiguous                     // they are dates that can be read in two ways
)

// doubtAbout judges keys that are in the order of their code points, and could not be read.
// That order is right for bands, whose numbers rise from first to last, for keys that start
// with a year and are all as long, and for keys in which only one number changes, and rises.
func doubtAbout(keys []string) Doubt {
	if !slices.ContainsFunc(keys, digitRuns().MatchString) {
		return Alphabetical
	}
	rise := func(runs []string) bool {
		return slices.IsSortedFunc(runs, func(a, b string) int {
			a, b = strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0")
			return cmp.Or(len(a)-len(b), cmp.Compare(a, b))
		})
	}
	numbers, _ := numbersIn(keys)
	var changing [][]string // the runs at each place where they differ
	for place := 0; numbers != nil && place < len(numbers[0]); place++ {
		var runs []string
		for _, own := range numbers {
			runs = append(runs, own[place])
		}
		if slices.Min(runs) != slices.Max(runs) {
			changing = append(changing, runs)
		}
	}
	isDated := func(key string) bool {
		return len(key) == len(keys[0]) && len(key) > 4 && isYear(digitRuns().FindString(key[:5]))
	}
	switch all := digitRuns().FindAllString(strings.Join(keys, " "), -1); {
	case len(changing) == 1 && rise(changing[0]):
	case numbers != nil && every(keys, isDated):
	case namesMonths(keys): // Feb 2 and Jan 5 are no bands
		return Unsorted
	case every(keys, digitRuns().MatchString) && rise(all) && len(slices.Compact(all)) >= len(keys):
	default:
		return Unsorted
	}
	return 0
}

// namesMonths reports whether each key is the name of a month, beside numbers.
func namesMonths(keys []string) bool {
	months := calendar.UsualMonths()
	return every(keys, func(key string) bool { return months.Number(strings.Trim(key, "0123456789 -/.,")) > 0 })
}

func every(keys []string, test func(string) bool) bool {
	return !slices.ContainsFunc(keys, func(key string) bool { return !test(key) })
}
