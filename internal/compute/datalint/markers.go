package datalint

import (
	"slices"
	"strings"
	"unicode"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/input/dataset"
)

// This file finds texts that stand for an empty cell, and are counted as answers.

// markers are what programs write for an empty or failed cell. "-" and "None"
// are not among them, since they often mean zero.
var markers = fold.NewSet(
	"NA", "N/A", "#N/A", "<NA>", "NaN", "NULL", `\N`,
	"#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!",
	"#NV", "#WERT!", "#BEZUG!", "#ZAHL!", "#N/D",
)

var (
	capitalised = pattern.Lazy(`^[A-Z][a-z]+$`)
	twoCapitals = pattern.Lazy(`^[A-Z]{2}$`)
)

// IsMarker reports whether a cell is spelled as programs spell an empty one, in any case.
func IsMarker(cell string) bool {
	return len(cell) <= len("#DIV/0!") && cell != "" && strings.IndexByte(`Nn#<\`, cell[0]) >= 0 && markers.Has(cell)
}

// Markers returns the codes of the texts that stand for an empty cell. Na, Nan
// and Null are names, and so is NA among places.
func Markers(column *dataset.Column) []int {
	return codesOf(column, func(value string) bool {
		return IsMarker(value) && !capitalised().MatchString(value) && (value != "NA" || !HoldsPlaces(column))
	})
}

// HoldsPlaces reports whether NA would be Namibia or North America in the column.
func HoldsPlaces(column *dataset.Column) bool {
	others := slices.DeleteFunc(slices.Clone(column.Values[1:]), IsMarker)
	return slices.Contains(others, "EMEA") || slices.Contains(others, "APAC") ||
		len(others) > 2 && all(others, twoCapitals().MatchString)
}

// emptyMarkers flags the Markers that a figure counts as answers.
func (c *checker) emptyMarkers() {
	c.eachText(Markers, func(pos diag.Pos, column *dataset.Column, text string) {
		c.problems.Flag(diag.EmptyMarker.Of(column.Name, text), pos,
			"%s in column %s is counted as an answer; if it stands for an empty cell, add it to missing in [dataset], or to the column's under [columns]",
			diag.Quote(text), diag.Quote(column.Name))
	})
}

// missingSpellings flags a value that missing lists in another spelling: "Refused." for Refused, or -99.0 for -99.
func (c *checker) missingSpellings() {
	flag := func(pos diag.Pos, column, text, as, listed string) {
		c.problems.Flag(diag.MissingSpelling.Of(column, text), pos,
			"%s in column %s is counted as %s, though missing lists %s; add this spelling to missing, or correct the cell",
			diag.Quote(text), diag.Quote(column), as, diag.Quote(listed))
	}
	numeric := c.columns(c.Used.Numeric)
	for _, column := range numeric {
		for _, listed := range c.missingIn(column) {
			missing := c.settingNumber(listed)
			for code, number := range c.numbers(column) {
				if missing.Known() && number.Known() && number.Compare(missing) == 0 {
					flag(firstPos(c.Table, column, code), column.Name, column.Values[code], "a number", listed)
				}
			}
		}
	}
	listed := map[*dataset.Column]map[string]string{} // the texts of missing, by their bareWords
	c.eachText(func(column *dataset.Column) []int {
		texts := map[string]string{}
		for _, text := range c.missingIn(column) {
			texts[c.bareWords(text)] = text
		}
		listed[column] = texts
		if len(texts) == 0 || slices.Contains(numeric, column) {
			return nil
		}
		return codesOf(column, func(value string) bool { return texts[c.bareWords(value)] != "" })
	}, func(pos diag.Pos, column *dataset.Column, text string) {
		flag(pos, column.Name, text, "an answer", listed[column][c.bareWords(text)])
	})
}

// missingIn lists the spellings of an empty cell in a column. The missing of [dataset] does not apply to a joined
// column.
func (c *checker) missingIn(column *dataset.Column) []string {
	if !slices.Contains(c.Table.Header, column.Name) {
		return column.Missing
	}
	return slices.Concat(c.Missing, column.Missing)
}

// bareWords is coarser than Likeness, so that (Refused) is Refused and n.a. is N/A. A text without letters keeps its
// signs.
func (c *checker) bareWords(text string) string {
	likeness := Likeness(c.Table, text)
	if !strings.ContainsFunc(likeness, unicode.IsLetter) {
		return likeness
	}
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("()[]<>*/.†", r) {
			return -1
		}
		return r
	}, likeness)
}
