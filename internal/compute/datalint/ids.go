package datalint

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/input/dataset"
)

// This file finds ids that differ only by case, which other programs tell apart and Imprint does not.

// caseOfIDs flags such ids in a column whose values are counted or grouped, or that is a join's key.
func (c *checker) caseOfIDs() {
	var names []string
	for _, f := range c.Figures {
		for _, g := range f.Groupings {
			names = append(names, g.Column)
		}
	}
	for _, column := range c.columns(names) {
		c.checkCase(column, nil)
	}
	for _, j := range c.Joins {
		for i, name := range j.Own {
			c.checkCase(c.Table.Column(name), j.Side.Column(j.Theirs[i]).Values)
		}
	}
}

// checkCase compares a column's values with each other, and with some that they are matched with.
func (c *checker) checkCase(column *dataset.Column, others []string) {
	if column.MatchCase {
		return
	}
	seen := fold.NewSet(others...)
	for code, value := range column.Values {
		other, known := seen.Spelling(value)
		if !known {
			seen.Add(value)
			continue
		}
		if other != value && (looksLikeID(column, value) || looksLikeID(column, other)) {
			c.problems.Flag(diag.CaseOfIDs.Of(column.Name), c.Table.Pos(column.Codes.First(uint32(code))), "%s and %s in column %s differ only by case, and so count as one; if they are different ids, set %[3]s = { match_case = true } under [columns], and count them with distinct",
				diag.Quote(other), diag.Quote(value), diag.Quote(column.Name))
			return
		}
	}
}

// looksLikeID reports whether a value is a code in which case may matter, as it does not in a word or a postcode.
func looksLikeID(column *dataset.Column, value string) bool {
	var digit, upper, lower bool
	turns := 0 // from a small letter to a capital
	for i, r := range value {
		if unicode.IsSpace(r) || r >= utf8.RuneSelf {
			return false
		}
		if i > 0 && unicode.IsUpper(r) && unicode.IsLower(rune(value[i-1])) {
			turns++
		}
		digit, upper, lower = digit || unicode.IsDigit(r), upper || unicode.IsUpper(r), lower || unicode.IsLower(r)
	}
	return idName().MatchString(column.Name) && upper && lower || turns > 1 || digit && lower && strings.ContainsFunc(value[1:], unicode.IsUpper)
}
