package memberorder

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/base/pattern"
)

// A reading is what some keys were found to name.
type reading struct {
	places  []float64 // nil if they name nothing that has an order
	step    string
	numbers bool // the keys are bare numbers
	uneven  bool // the places give only an order
	doubt   Doubt
}

// read tries each way to read all the keys. Dates says how they are written, if that is known.
func read(keys []string, dates calendar.Settings, mayBeTimes bool) reading {
	if len(keys) == 0 {
		return reading{}
	}
	if dates.Format != "" {
		if r := inFormat(keys, dates); r.places != nil {
			return r
		}
	}
	plain := rewritten(keys, func(key string) string {
		return strings.TrimRight(calendar.Plain(key), "*†‡") // as in 2021*, for a provisional figure
	})
	if r := asNumbers(plain, mayBeTimes); r.places != nil {
		return r
	}
	if r := firstOf(plain, asNames, asWords, withNumbers); r.places != nil || r.doubt != 0 {
		return r
	}
	return reading{doubt: doubtAbout(plain)}
}

// withNumbers reads keys that hold digits among other text.
func withNumbers(keys []string) reading { return firstOf(keys, asNumbered, asPartsOfYears, asDates) }

// firstOf returns the first reading that places the keys, or has a doubt about them.
func firstOf(keys []string, readers ...func([]string) reading) reading {
	for _, reader := range readers {
		if r := reader(keys); r.places != nil || r.doubt != 0 {
			return r
		}
	}
	return reading{}
}

// placeAll places every key. The result is nil if one has no place, or shares one.
func placeAll[K any](keys []K, place func(key K) (float64, bool)) (places []float64) {
	seen := map[float64]bool{}
	for _, key := range keys {
		at, ok := place(key)
		if !ok || seen[at] {
			return nil
		}
		places, seen[at] = append(places, at), true
	}
	return places
}

func asNumbers(keys []string, mayBeTimes bool) reading {
	r := reading{numbers: true}
	for _, key := range keys {
		n, err := strconv.ParseFloat(key, 64)
		if err != nil || !(math.Abs(n) < 1e300) {
			return reading{}
		}
		r.places = append(r.places, n)
	}
	// 2020, 202001, 202053, 2020.01 and 20200131 are times.
	format := map[int]string{4: "%Y", 6: "%Y%m", 7: "%Y.%m", 8: "%Y%m%d"}[len(keys[0])]
	if mayBeTimes && format != "" && every(keys, func(key string) bool { return len(key) >= 4 && isYear(key[:4]) }) {
		dated := inFormat(keys, calendar.Settings{Format: format})
		if dated.places == nil {
			dated = asWeekNumbers(keys)
		}
		if dated.places != nil {
			dated.numbers = true
			return dated
		}
	}
	return r
}

func isYear(digits string) bool { return len(digits) == 4 && "1500" <= digits && digits <= "2200" }

var digitRuns = pattern.Lazy(`[0-9]+`)

// numbersIn returns the runs of digits in each key, if the text around them is the same in all. That text has # in
// place of each run.
func numbersIn(keys []string) (numbers [][]string, around string) {
	for _, key := range keys {
		runs := strings.FieldsFunc(key, func(r rune) bool { return r < '0' || r > '9' })
		for _, run := range runs {
			key = strings.Replace(key, run, "#", 1)
		}
		if numbers != nil && (key != around || len(runs) != len(numbers[0])) {
			return nil, ""
		}
		numbers, around = append(numbers, runs), key
	}
	return numbers, around
}

// asNumbered reads keys such as Wave 10, 1月 and 2000年.
func asNumbered(keys []string) reading {
	numbers, around := numbersIn(keys)
	before, _, _ := strings.Cut(around, "#")
	afterSignOrMark := strings.TrimRight(before, "-−.,") != before
	if numbers == nil || len(numbers[0]) != 1 || afterSignOrMark {
		return reading{}
	}
	all := slices.Concat(numbers...)
	r := asNumbers(all, true)
	r.numbers = false
	switch {
	case r.places != nil && slices.Contains(all, "12") && halfDay().MatchString(around): // which comes before 1
		r.places[slices.Index(all, "12")] = 0
	case len(slices.Min(all)) == 2 && slices.Contains(all, "99") && slices.Min(all) < "10" && len(all) < 50:
		return reading{doubt: Unsorted} // years across 2000
	}
	return r
}

var (
	halfDay     = pattern.Lazy(`# ?[ap]\.?m`)
	quarterMark = pattern.Lazy(`(^|[^a-z])q ?#|# ?q|季|四半期|الربع`)
	weekMark    = pattern.Lazy(`(^|[^a-z])(w|wk|week) ?#|周|週|الأسبوع`)
)

// asPartsOfYears reads keys that hold a year and one more number, and are not months:
// 2020-Q1, 2020-W05, 2019/20 and H1 2020.
func asPartsOfYears(keys []string) reading {
	numbers, around := numbersIn(keys)
	if numbers == nil || len(numbers[0]) != 2 {
		return reading{}
	}
	at := slices.IndexFunc(numbers[0], func(digits string) bool { return len(digits) == 4 })
	parts := make([]partOfYear, len(keys))
	for i := range keys {
		if at < 0 || len(numbers[i][at]) != 4 || len(numbers[i][1-at]) > 4 {
			return reading{}
		}
		year, _ := strconv.Atoi(numbers[i][at])
		n, _ := strconv.Atoi(numbers[i][1-at])
		parts[i] = partOfYear{year, n}
	}
	by := func(place func(year, n int) (float64, bool)) []float64 {
		return placeAll(parts, func(part partOfYear) (float64, bool) { return place(part.year, part.n) })
	}
	spans := by(func(year, n int) (float64, bool) { return float64(year), n == year+1 || n == (year+1)%100 })
	switch {
	case quarterMark().MatchString(around):
		return reading{step: "quarter", places: by(func(year, n int) (float64, bool) {
			day, ok := calendar.DayOf(year, 3*n-2, 1)
			return float64(day), ok
		})}
	case weekMark().MatchString(around):
		return inWeeks(parts)
	case spans != nil:
		return reading{places: spans}
	case calendar.FormatsThatRead(keys) != nil:
		return reading{}
	}
	return reading{uneven: true, places: by(func(year, n int) (float64, bool) {
		return float64(year*10000 + n), isYear(strconv.Itoa(year)) && n < 100
	})}
}

// asDates reads dates in any usual format. If two fit, as day and month may in
// either order, they must put the keys at much the same places along the axis.
func asDates(keys []string) reading {
	if !digitRuns().MatchString(keys[0]) {
		return reading{}
	}
	var found reading
	for _, format := range calendar.FormatsThatRead(keys) {
		switch r := inFormat(keys, calendar.Settings{Format: format}); {
		case found.places == nil:
			found = r
		case r.places != nil && !alike(found.places, r.places):
			return reading{doubt: Ambiguous}
		default:
			found.step = "" // which day each is, nobody knows
		}
	}
	return found
}

// alike reports whether two sets of places look the same, each spread over one axis.
func alike(a, b []float64) bool {
	lowA, lowB := slices.Min(a), slices.Min(b)
	spanA, spanB := slices.Max(a)-lowA, slices.Max(b)-lowB
	for i := range a {
		if math.Abs((a[i]-lowA)/spanA-(b[i]-lowB)/spanB) > 0.2/float64(len(a)) {
			return false
		}
	}
	return true
}

func inFormat(keys []string, dates calendar.Settings) reading {
	f, err := dates.Compile()
	if err != nil {
		return reading{}
	}
	return reading{step: f.Step, places: placeAll(keys, func(key string) (float64, bool) {
		day, ok := f.Read(key)
		return float64(day), ok
	})}
}
