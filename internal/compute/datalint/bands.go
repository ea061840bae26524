package datalint

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/input/dataset"
)

// This file reads bands of numbers, such as 15–24 and 65+. It finds those that lie in one another, and those that a
// spreadsheet has turned into dates.

const mostBands = 200

var (
	bandNumber = pattern.Lazy(`[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?`)
	// These three match a band in which # stands for each number.
	closedBand = pattern.Lazy(`#\PN{0,4}?(?:[-–—~～〜至到]|\bto\b|إلى)\PL{0,4}#`)
	openAbove  = pattern.Lazy(`[+>≥]|(?:(?:and|or) )?(?:over|above|older|more(?: than)?)|_ge|及?以上|فأكثر`)
	openBelow  = pattern.Lazy(`[<≤]|(?:(?:and|or) )?(?:under|below|younger|less(?: than)?)|_lt|及?以下|未満|أقل من`)
	bandJoint  = pattern.Lazy(`\bto\b|[至到]|إلى|\PL`)
)

// readBand reads a band or a single number. The unit is its other words.
func readBand(text string) (span, bool) {
	key := fold.Key(fold.Digits(text))
	var numbers []float64
	shape := bandNumber().ReplaceAllStringFunc(key, func(digits string) string {
		number, _ := strconv.ParseFloat(strings.ReplaceAll(digits, ",", ""), 64)
		numbers = append(numbers, number)
		return "#"
	})
	var band span
	switch {
	case len(numbers) == 2 && closedBand().MatchString(shape) && numbers[0] < numbers[1]:
		band = span{from: numbers[0], to: numbers[1]}
	case len(numbers) != 1:
		return span{}, false
	case openAbove().MatchString(shape):
		band, shape = span{from: numbers[0], to: math.Inf(1)}, openAbove().ReplaceAllString(shape, "")
	case openBelow().MatchString(shape):
		band, shape = span{from: math.Inf(-1), to: numbers[0]}, openBelow().ReplaceAllString(shape, "")
	default:
		band = span{from: numbers[0], to: numbers[0]}
	}
	band.unit = bandJoint().ReplaceAllString(shape, "")
	return band, true
}

// IsOpenBand reports whether a text is a band such as "89 or older" or "under 5".
func IsOpenBand(text string) bool {
	band, ok := readBand(text)
	return ok && math.IsInf(band.to-band.from, 0)
}

// isEndOf reports whether a band is a single number at an end of another. It may then lie outside, as 0 does beside
// "0-10", and 3 beside "over 3".
func (s span) isEndOf(wide span) bool {
	return s.from == s.to && (s.from == wide.from || s.to == wide.to)
}

// follows reports whether a band starts where another ends.
func (s span) follows(other span) bool { return s.from == other.to || s.from == other.to+1 }

// nestedBands finds bands that lie in others. If narrow bands fill a wide one, the wide one is their total; if they do
// not, they are parts of it.
func (c *checker) nestedBands(column labelColumn) (overlaps []overlap) {
	if len(column.Values) > mostBands || len(c.addedColumns()) == 0 {
		return nil
	}
	bands := column.spans(readBand)
	codes := filter(sortedKeys(bands), func(code int) bool { return !marksPart(column.Values[code]) })
	for _, wide := range codes {
		included := filter(codes, func(code int) bool { return bands[wide].includes(bands[code]) })
		narrow := filter(included, func(code int) bool { return !bands[code].isEndOf(bands[wide]) })
		if len(narrow) == 0 || c.isTooSmall(column.rowsOf(wide), column.rowsOf(narrow...)) {
			continue
		}
		if fills(bands, included, bands[wide]) {
			cause := "includes " + diag.Quote(column.Values[narrow[0]])
			overlaps = append(overlaps, overlap{diag.TotalRow, wide, narrow, cause})
			continue
		}
		for _, code := range narrow {
			cause := "is a part of " + diag.Quote(column.Values[wide])
			overlaps = append(overlaps, overlap{diag.PartRow, code, []int{wide}, cause})
		}
	}
	return overlaps
}

// fills reports whether some of the narrow bands lead from one end of a wide band to the other.
func fills(bands map[int]span, narrow []int, wide span) bool {
	var reached []span // the bands that a chain from the start of the wide one leads to
	byStart := func(a, b int) int { return cmp.Compare(bands[a].from, bands[b].from) }
	for _, code := range slices.SortedFunc(slices.Values(narrow), byStart) {
		band := bands[code]
		if max(band.from, 0) == max(wide.from, 0) || slices.ContainsFunc(reached, band.follows) {
			reached = append(reached, band)
		}
	}
	isLast := func(band span) bool { return band.to == wide.to || math.IsInf(wide.from, 0) && band.to+1 == wide.to }
	return slices.ContainsFunc(reached, isLast)
}

// bandsAsDates flags a column of bands in which a spreadsheet has read 5-9 as the ninth of May.
func (c *checker) bandsAsDates() {
	meant, flagged := map[*dataset.Column]map[int]span{}, map[*dataset.Column]bool{}
	c.eachText(func(column *dataset.Column) []int {
		meant[column] = lostBands(column)
		return sortedKeys(meant[column])
	}, func(pos diag.Pos, column *dataset.Column, _ string) {
		if flagged[column] {
			return
		}
		flagged[column] = true
		var changes []string
		for _, code := range sortedKeys(meant[column]) {
			band := meant[column][code]
			changes = append(changes, fmt.Sprintf("%s for %v-%v", diag.Quote(column.Values[code]), band.from, band.to))
		}
		c.problems.Flag(diag.BandAsDate.Of(column.Name), pos,
			"column %s holds bands, some of which a spreadsheet seems to have turned into dates (%s); correct those cells in a text editor, or import the original again with that column as text",
			diag.Quote(column.Name), strings.Join(changes, ", "))
	})
}

// lostBands returns the bands that a column's dates stand for, by code. Such a band must continue one that is intact,
// or one that is lost too.
func lostBands(column *dataset.Column) map[int]span {
	if len(column.Values) > mostBands {
		return nil
	}
	var chain []span
	readings, lost := map[int][]span{}, map[int]span{}
	for code, value := range column.Values {
		if bands := bandsOfDate(value); bands != nil {
			readings[code] = bands
		} else if band, ok := readBand(value); ok && band.from < band.to {
			chain = append(chain, band)
		}
	}
	for next := 0; next < len(chain); next++ {
		for _, code := range sortedKeys(readings) {
			at := slices.IndexFunc(readings[code], func(band span) bool {
				return band.follows(chain[next]) || chain[next].follows(band)
			})
			if at >= 0 {
				lost[code], chain = readings[code][at], append(chain, readings[code][at])
				delete(readings, code)
			}
		}
	}
	if len(readings) > len(lost) { // the column is one of dates
		return nil
	}
	return lost
}

// shortDate is how a spreadsheet shows or stores a date: two or three numbers or words, such as 09-May, 5月9日 and
// 2024-05-09, and perhaps the midnight that starts the day.
var shortDate = pattern.Lazy(
	`^([0-9]+|\pL+)[-/.年月] ?([0-9]+|\pL+)(?:[-/.月] ?([0-9]+))?[.日]?(?:[ t]0?0:00(?::00)?)?$`)

// bandsOfDate lists the bands that a spreadsheet may have taken for a date: any two of its day, month and short year.
func bandsOfDate(text string) (bands []span) {
	key := fold.Key(fold.Digits(text))
	match := shortDate().FindStringSubmatch(key)
	if match == nil || match[3] == "" && !letters().MatchString(key) { // 5-9 is still a band
		return nil
	}
	var numbers []float64
	for _, field := range filled(match[1:]) {
		number, err := strconv.Atoi(field)
		if err != nil {
			number = monthNamed(field)
		}
		if number == 0 {
			return nil
		}
		numbers = append(numbers, float64(number%100))
	}
	for i, number := range numbers {
		for _, other := range numbers[:i] {
			if from, to := min(number, other), max(number, other); from < to && from <= 12 {
				bands = append(bands, span{from: from, to: to})
			}
		}
	}
	// The year that a spreadsheet adds is larger than the end of most bands.
	slices.SortFunc(bands, func(a, b span) int { return cmp.Compare(a.to, b.to) })
	return bands
}
