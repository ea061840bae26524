package datalint

import (
	"cmp"
	"html"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/input/dataset"
)

// This file finds texts that are one value typed in two ways.

// Likeness is equal for texts that are probably one value: "Yes." and "yes",
// or "12.0" and "12".
func Likeness(t *dataset.Table, text string) string {
	loose := fold.Loose(html.UnescapeString(text))
	// Without a mark, 007 and 1e3 are more likely codes than numbers.
	if strings.ContainsAny(loose, ".,'") {
		if number := cmp.Or(dataset.ParseNumber(loose, t.Dialect), decimal.Parse(loose)); number != nil {
			return decimal.Brief(number)
		}
	}
	return loose
}

// alike returns the codes of a column's filled values, by their Likeness.
func (c *checker) alike(table *dataset.Table, column *dataset.Column) map[string][]int {
	if c.likenesses[column] == nil {
		codes := make(map[string][]int, len(column.Values))
		for i, value := range column.Values[1:] {
			likeness := Likeness(table, value)
			codes[likeness] = append(codes[likeness], i+1)
		}
		c.likenesses[column] = codes
	}
	return c.likenesses[column]
}

// members flags two spellings that a group of values takes for two members.
// Past a few in one column, the rest are one finding.
func (c *checker) members() {
	const most = 10
	flagged := map[*dataset.Column]map[int]bool{}
	for _, f := range c.Figures {
		for _, g := range f.Groupings {
			column := c.Table.Column(g.Column)
			if column == nil || g.Listed || column.Separator != "" {
				continue
			}
			if flagged[column] == nil {
				flagged[column] = map[int]bool{}
			}
			for _, pair := range f.lookalikes(column, c.alike(c.Table, column)) {
				a, b := column.Values[pair[0].code], column.Values[pair[1].code]
				if flagged[column][pair[1].code] || len(flagged[column]) > most {
					continue
				}
				id, more := diag.LookAlike.Of(column.Name, max(a, b)), ""
				if len(flagged[column]) == most {
					id, more = diag.LookAlike.Of(column.Name), ", and further pairs are not listed"
				}
				flagged[column][pair[1].code] = true
				c.problems.Flag(id, g.Pos, "%s and %s look alike but are separate members of %s (%s and %s)%s; correct the cells, or list members with a condition each",
					diag.Quote(min(a, b)), diag.Quote(max(a, b)), g.Name, c.Table.Pos(pair[0].row), c.Table.Pos(pair[1].row), more)
			}
		}
	}
}

// An occurrence is a value, and the first row in which a figure takes it in.
type occurrence struct{ code, row int }

// lookalikes returns the pairs of alike values that the figure takes in, in the order of the file.
func (f *Figure) lookalikes(column *dataset.Column, alike map[string][]int) (pairs [][2]occurrence) {
	var sets [][]int
	for _, codes := range alike {
		if slices.ContainsFunc(codes[1:], func(code int) bool { return !fold.Equal(column.Values[code], column.Values[codes[0]]) }) {
			sets = append(sets, codes)
		}
	}
	rows := f.firstRows(column, slices.Concat(sets...))
	for _, codes := range sets {
		var first occurrence
		seen := fold.Set{}
		for _, code := range codes {
			row, taken := rows[code]
			if !taken || seen.Has(column.Values[code]) {
				continue
			}
			seen.Add(column.Values[code])
			if len(seen) == 1 {
				first = occurrence{code, row}
			} else {
				pairs = append(pairs, [2]occurrence{first, {code, row}})
			}
		}
	}
	slices.SortFunc(pairs, func(a, b [2]occurrence) int { return a[1].code - b[1].code })
	return pairs
}

// pairs flags the first row in which two compared columns differ only in their spelling.
func (c *checker) pairs() {
	for _, pair := range c.Used.Pairs {
		x, y := c.Table.Column(pair[0].Name), c.Table.Column(pair[1].Name)
		if x == nil || y == nil {
			continue
		}
		seen := map[[2]uint32]bool{}
		for row := range c.Table.Rows {
			codes := [2]uint32{x.Codes.At(row), y.Codes.At(row)}
			if seen[codes] {
				continue
			}
			seen[codes] = true
			if a, b := x.Cell(row), y.Cell(row); a != "" && b != "" && !fold.Equal(a, b) && Likeness(c.Table, a) == Likeness(c.Table, b) && !fold.Contains(c.Unseen, a) {
				remedy := "correct the cell"
				if c.settingNumber(a) != nil {
					remedy = "compare numbers as x - y == 0, or " + remedy
				}
				c.problems.Flag(diag.NumbersAsText.Of(x.Name, y.Name), pair[0].Pos, "two columns compare as text, so %s does not equal %s (%s); %s",
					diag.Quote(a), diag.Quote(b), c.Table.Pos(row), remedy)
				break
			}
		}
	}
}

// damage is U+FFFD, or UTF-8 that was read as Windows-1252.
var damage = pattern.Lazy(`\x{fffd}|Ã[¡-¿]|â€`)

// damagedTexts flags the first text of a column that lost a character in some
// conversion, since it no longer equals what it was.
func (c *checker) damagedTexts() {
	flagged := map[string]bool{}
	c.eachText(func(column *dataset.Column) []int {
		return codesOf(column, func(value string) bool {
			return strings.ContainsAny(value, "\ufffdÃâ") && damage().MatchString(value)
		})
	}, func(pos diag.Pos, column, text string) {
		if !flagged[column] {
			c.problems.Flag(diag.DamagedText.Of(column), pos, "%s in column %s holds %+q, the mark of a character that an earlier conversion damaged; export the file again from its original, or retype such cells",
				diag.Quote(text), diag.Quote(column), damage().FindString(text))
		}
		flagged[column] = true
	})
}
