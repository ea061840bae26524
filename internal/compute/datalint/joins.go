package datalint

import (
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/input/dataset"
)

// A Join is a side table that lends its columns to the dataset.
type Join struct {
	Name        string
	Pos         diag.Pos
	Table, Side *dataset.Table
	Own, Theirs []string          // the columns of the key
	Partner     func(row int) int // see dataset.Match
	Lacking     []int             // a row with each key that it lacks
	None        bool              // no row that counts has found its key
}

// CheckUnmatched flags the keys that a side table seems to have in another spelling.
func CheckUnmatched(j Join, problems *diag.List) {
	const most = 10
	if len(j.Lacking) == 0 {
		return
	}
	likeness := func(key string) string { return strings.TrimLeft(Likeness(j.Table, key), "0") } // a spreadsheet drops the zeros of 004
	lacking := map[string]int{}
	for _, row := range slices.Backward(j.Lacking) {
		lacking[likeness(j.Table.KeyAt(j.Own, row))] = row
	}
	flagged := 0
	for partner := 0; partner < j.Side.Rows && flagged < most; partner++ {
		theirs := j.Side.KeyAt(j.Theirs, partner)
		if row, alike := lacking[likeness(theirs)]; alike && theirs != "" {
			own := j.Table.KeyAt(j.Own, row)
			problems.Flag(diag.UnmatchedKey.Of(j.Name, own), j.Table.Pos(row), "the key %s looks like %s (%s) but does not equal it, so the row's columns of %s are unknown; correct one of the two",
				diag.Quote(own), diag.Quote(theirs), j.Side.Pos(partner), j.Name)
			flagged++
		}
	}
	if j.None && flagged == 0 {
		problems.Flag(diag.UnmatchedKey.Of(j.Name), j.Pos, "no key of the dataset, such as %s, is among those of %s, such as %s; join other columns",
			diag.Quote(j.Table.KeyAt(j.Own, j.Lacking[0])), j.Name, diag.Quote(j.Side.KeyAt(j.Theirs, 0)))
	}
}
