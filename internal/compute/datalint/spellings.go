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

// codesByLikeness returns the codes of a column's filled values, by their Likeness.
func (c *checker) codesByLikeness(table *dataset.Table, column *dataset.Column) map[string][]int {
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

// alikeMembers flags two spellings that a group of values takes for two members.
// Past a few in one column, the rest are one finding.
func (c *checker) alikeMembers() {
	const most = 10
	flagged := map[*dataset.Column][]int{}
	for _, f := range c.Figures {
		for _, g := range f.Groupings {
			column := c.Table.Column(g.Column)
			if column == nil || g.HasOrder || column.Separator != "" {
				continue
			}
			pairs, rows := f.lookalikes(column, c.codesByLikeness(c.Table, column))
			for _, pair := range pairs {
				a, b := column.Values[pair[0]], column.Values[pair[1]]
				if slices.Contains(flagged[column], pair[1]) || len(flagged[column]) > most ||
					c.staysGathered(column, a) {
					continue
				}
				id, more := diag.LookAlike.Of(column.Name, max(a, b)), ""
				if len(flagged[column]) == most {
					id, more = diag.LookAlike.Of(column.Name), ", and further pairs are not listed"
				}
				flagged[column] = append(flagged[column], pair[1])
				c.problems.Flag(id, g.Pos,
					"%s and %s look alike but are separate members of %s (%s and %s)%s; correct the cells, or list members with a condition each",
					diag.Quote(min(a, b)), diag.Quote(max(a, b)), g.Name,
					c.Table.Pos(rows[pair[0]]), c.Table.Pos(rows[pair[1]]), more)
			}
		}
	}
}

// staysGathered reports whether a value is too rare for any group to name it, even with all that look like it.
// Its spelling then changes no cell.
func (c *checker) staysGathered(column *dataset.Column, value string) bool {
	least := -1
	for _, f := range c.Figures {
		for _, g := range f.Groupings {
			if fold.Equal(g.Column, column.Name) && (least < 0 || g.MinRows < least) {
				least = g.MinRows
			}
		}
	}
	if least <= 0 {
		return false
	}
	if c.alikeRows[column] == nil {
		c.alikeRows[column] = map[string]int{}
		for code, rows := range column.Counts() {
			answers := column.Values[code : code+1]
			if column.Separator != "" {
				answers = column.Answers(answers[0])
			}
			for _, answer := range answers {
				c.alikeRows[column][Likeness(c.Table, fold.Trim(answer))] += rows
			}
		}
	}
	return c.alikeRows[column][Likeness(c.Table, value)] < least
}

// lookalikes returns the codes of the pairs of alike values that the figure takes in, in the order of the file,
// and the first row of each such code.
func (f *Figure) lookalikes(column *dataset.Column, alike map[string][]int) (pairs [][2]int, rows map[int]int) {
	var sets [][]int
	for _, codes := range alike {
		if !all(codes[1:], func(code int) bool { return fold.Equal(column.Values[code], column.Values[codes[0]]) }) {
			sets = append(sets, codes)
		}
	}
	rows = f.firstRows(column, slices.Concat(sets...))
	for _, codes := range sets {
		first, seen := 0, fold.Set{}
		for _, code := range codes {
			if _, taken := rows[code]; !taken || seen.Has(column.Values[code]) {
				continue
			}
			seen.Add(column.Values[code])
			if len(seen) == 1 {
				first = code
			} else {
				pairs = append(pairs, [2]int{first, code})
			}
		}
	}
	slices.SortFunc(pairs, func(a, b [2]int) int { return a[1] - b[1] })
	return pairs, rows
}

// alikeColumns flags the first row in which two compared columns differ only in their spelling.
func (c *checker) alikeColumns() {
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
			a, b := x.Cell(row), y.Cell(row)
			differ := a != "" && b != "" && !fold.Equal(a, b)
			if differ && Likeness(c.Table, a) == Likeness(c.Table, b) && !fold.Contains(c.Unseen, a) {
				remedy := "correct the cell"
				if c.settingNumber(a).Known() {
					remedy = "compare numbers as x - y == 0, or " + remedy
				}
				c.problems.Flag(diag.NumbersAsText.Of(x.Name, y.Name), pair[0].Pos,
					"two columns compare as text, so %s does not equal %s (%s); %s",
					diag.Quote(a), diag.Quote(b), c.Table.Pos(row), remedy)
				break
			}
		}
	}
}

// damage is U+FFFD, or UTF-8 that was read as Windows-1252.
var damage = pattern.Lazy(`\x{fffd}|Ã[¡-¿]|â€`)

// damagedTexts flags a column's first text in which a conversion has damaged a character, as in "CafÃ©".
func (c *checker) damagedTexts() {
	flagged := map[*dataset.Column]bool{}
	c.eachText(func(column *dataset.Column) []int {
		return codesOf(column, func(value string) bool {
			return strings.ContainsAny(value, "\ufffdÃâ") && damage().MatchString(value)
		})
	}, func(pos diag.Pos, column *dataset.Column, text string) {
		if !flagged[column] {
			c.problems.Flag(diag.DamagedText.Of(column.Name), pos,
				"%s in column %s holds %+q, the mark of a character that an earlier conversion damaged; export the file again from its original, or retype such cells",
				diag.Quote(text), diag.Quote(column.Name), damage().FindString(text))
		}
		flagged[column] = true
	})
}
