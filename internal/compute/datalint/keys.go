package datalint

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// This file finds ids and keys of joins that match too much (aB3x and Ab3X) or too little (004 and 4).

// caseOfIDs flags ids that differ only by case, which other programs tell apart and Imprint does not. It looks in
// columns whose values are counted or grouped, and in the keys of joins.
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
		for i, name := range j.Keys {
			c.checkCase(c.Table.Column(name), j.Side.Column(j.SideKeys[i]).Values)
		}
	}
}

// checkCase compares a column's values with each other, and with the keys of a side table, if others holds any.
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
			c.problems.Flag(diag.CaseOfIDs.Of(column.Name), firstPos(c.Table, column, code),
				"%s and %s in column %s differ only by case, and so count as one; if they are different ids, set %[3]s = { match_case = true } under [columns], and count them with distinct",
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
	return idName().MatchString(column.Name) && upper && lower || turns > 1 ||
		digit && lower && strings.ContainsFunc(value[1:], unicode.IsUpper)
}

// A Join is a side table that lends its columns to the dataset.
type Join struct {
	Name           string
	Pos            diag.Pos
	Table, Side    *dataset.Table
	Keys, SideKeys []string          // the columns of the key
	Partner        func(row int) int // the side table's row for a row of the dataset, or a negative number
	UnmatchedRows  []int             // for each key that the side table lacks, a row of the dataset
	NoneMatched    bool              // no row that counts has found its key
}

func (j Join) lends(column string) bool {
	_, lent := (&metrics.Join{As: j.Name}).Supplies(column)
	return lent
}

// CheckUnmatched flags the keys that a side table seems to have in another spelling.
func CheckUnmatched(j Join, problems *diag.List) {
	const most = 10
	if len(j.UnmatchedRows) == 0 {
		return
	}
	// A spreadsheet drops the zeros of 004.
	likeness := func(key string) string { return strings.TrimLeft(Likeness(j.Table, key), "0") }
	lacking := map[string]int{}
	for _, row := range slices.Backward(j.UnmatchedRows) {
		lacking[likeness(j.Table.KeyAt(j.Keys, row))] = row
	}
	flagged := 0
	for partner := 0; partner < j.Side.Rows && flagged < most; partner++ {
		theirs := j.Side.KeyAt(j.SideKeys, partner)
		if row, alike := lacking[likeness(theirs)]; alike && theirs != "" {
			own := j.Table.KeyAt(j.Keys, row)
			problems.Flag(diag.UnmatchedKey.Of(j.Name, own), j.Table.Pos(row),
				"the key %s looks like %s (%s) but does not equal it, so the row's columns of %s are unknown; correct one of the two",
				diag.Quote(own), diag.Quote(theirs), j.Side.Pos(partner), j.Name)
			flagged++
		}
	}
	if j.NoneMatched && flagged == 0 {
		problems.Flag(diag.UnmatchedKey.Of(j.Name), j.Pos,
			"no key of the dataset, such as %s, is among those of %s, such as %s; join other columns",
			diag.Quote(j.Table.KeyAt(j.Keys, j.UnmatchedRows[0])), j.Name, diag.Quote(j.Side.KeyAt(j.SideKeys, 0)))
	}
}
