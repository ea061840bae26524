package datalint

import (
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/compute/rowexpr"
)

// This file finds a column whose members are not side by side, because one includes another: the euro area includes
// France, a year its quarters, and "65 and over" those of 75. A figure that pools such members counts something twice.
// The files countries.go, periods.go and bands.go each know one way in which members include each other.

// An overlap is a value of a labelColumn that has something in common with other values.
type overlap struct {
	check  *diag.Check
	code   int
	others []int
	cause  string // what the value's rows do, such as "stands for many countries"
}

// mostOverlaps is how many of a column's overlaps are looked into, at a pass over the rows each.
const mostOverlaps = 60

// overlappingMembers finds the overlaps that a figure pools. Known holds the strays that are already found.
func (c *checker) overlappingMembers(known []Stray) (strays []Stray) {
	isFlagged := func(row int) bool { // a row may have two labels, such as a code and a name
		holdsRow := func(s Stray) bool { return slices.Contains(s.Rows, row) }
		return slices.ContainsFunc(known, holdsRow) || slices.ContainsFunc(strays, holdsRow)
	}
	for _, column := range c.labelColumns() {
		if mixed, ok := c.mixedPeriods(column); ok && !isFlagged(mixed.Rows[0]) {
			strays = append(strays, mixed)
			continue
		}
		overlaps := slices.Concat(c.groupsOfCountries(column), c.markedParts(column), c.nestedBands(column))
		for _, o := range overlaps[:min(len(overlaps), mostOverlaps)] {
			rows, text := column.rowsOf(o.code), column.Values[o.code]
			if !isFlagged(rows.First()) && c.arePooled(rows, column.rowsOf(o.others...)) {
				list := slices.Collect(rows.Rows())
				strays = append(strays, Stray{
					ID: o.check.Of(text), Rows: list, Cause: countedTogether(text, list, o.cause),
					label: text, column: column.Name, byLabel: true,
				})
			}
		}
	}
	return strays
}

// mayOverlap reports whether a cell that is left out may overlap with the cells that remain in its column.
func mayOverlap(cell string, others []string) bool {
	_, isGroup := groupOfCountries(cell)
	return isGroup || marksPart(cell) || nestsWith(cell, others, readBand) || nestsWith(cell, others, readPeriod)
}

// A span is the numbers, or the months, that a member stands for.
type span struct {
	from, to float64
	unit     string // spans of different units have nothing in common
}

func (s span) includes(other span) bool {
	return s != other && s.unit == other.unit && s.from <= other.from && other.to <= s.to
}

// nestsWith reports whether a text names a span that includes that of another text, or lies in it.
func nestsWith(text string, others []string, read func(string) (span, bool)) bool {
	own, ok := read(text)
	return ok && slices.ContainsFunc(others, func(text string) bool {
		other, ok := read(text)
		return ok && (own.includes(other) || other.includes(own))
	})
}

// spans reads a column's values, by code. It returns nil unless nearly all are spans, and the column is one of a table.
// Among records, such as those of a survey whose bands changed, members may overlap and yet nobody is counted twice.
func (l labelColumn) spans(read func(string) (span, bool)) map[int]span {
	spans, unread := map[int]span{}, 0
	for code := 1; code < len(l.Values); code++ {
		if s, ok := read(l.Values[code]); ok {
			spans[code] = s
			continue
		}
		unread++
		if unread > 2+len(l.Values)/10 { // such as a total, and "unknown"
			return nil
		}
	}
	if len(spans) <= unread || !l.isOfTable() {
		return nil
	}
	return spans
}

// isOfTable reports whether most of a column's values occur about equally often, as those along a table's side do.
func (l labelColumn) isOfTable() bool {
	counts := slices.Sorted(slices.Values(l.Counts()[1:]))
	median := counts[len(counts)/2]
	usual := filter(counts, func(n int) bool { return 20*max(n-median, median-n) <= median })
	return 3*len(usual) > 2*len(counts)
}

// isTooSmall reports whether the numbers rule out that some rows include others: wherever a figure adds up amounts,
// the others have the larger.
func (c *checker) isTooSmall(rows, others rowexpr.Set) bool {
	amounts := filter(c.addedColumns(), func(s series) bool { return s.summed && s.lowest == 0 })
	return len(amounts) > 0 && all(amounts, func(s series) bool {
		return s.summarise(rows.Rows()).high < s.summarise(others.Rows()).high
	})
}

// partMark is how statistical offices mark a row that repeats a part of another. The words of the last group are
// common in sentences, so they count only before a colon.
var partMark = pattern.Lazy(`(?i)再\s*掲|[(（]内数[)）]|^[-–—(（\s]*(?:of wh(?:ich|om)\b|o/w\b|darunter\b|в том числе|` +
	`うち[^\p{Hiragana}]|其\s*中[^，。]{0,12}$|(?:其\s*中|davon|dont|di cui|waarvan|de l[oa]s cuales|منه[ام]|из них)\s*[:：])`)

func marksPart(text string) bool {
	const longest = 120 // bytes; a longer text is a comment
	return len(text) <= longest && partMark().MatchString(text)
}

// markedParts finds the members that say that they are a part of another.
func (c *checker) markedParts(column labelColumn) (overlaps []overlap) {
	marked := codesOf(column.Column, marksPart)
	if marked == nil || len(c.Figures) > 0 && !c.readsNumbers() {
		return nil
	}
	others := codesOf(column.Column, func(value string) bool { return !marksPart(value) })
	for _, code := range marked {
		const cause = "repeats a part of another row, as would any rows that continue its list"
		overlaps = append(overlaps, overlap{diag.PartRow, code, others, cause})
	}
	return overlaps
}

// countedTogether words the cause of a stray: what the rows with a label do, and that they count all the same.
func countedTogether(label string, rows []int, cause string) string {
	if len(rows) == 1 {
		return fmt.Sprintf("the row %s %s, yet it is counted together with the others", diag.Quote(label), cause)
	}
	return fmt.Sprintf("each of the %d rows %s %s, yet they are counted together with the others",
		len(rows), diag.Quote(label), cause)
}
