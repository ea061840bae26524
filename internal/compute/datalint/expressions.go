package datalint

import (
	"fmt"

	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/compute/rowexpr"
)

var hyphenated = pattern.Lazy(`^[0-9]+(?:-[0-9]+)+$`)

// CheckWord judges one of formula.Lookalikes, a word that an expression reads as
// a number or a subtraction. The header may be nil, if the dataset cannot be read.
func CheckWord(word rowexpr.ColumnUse, header fold.Set, problems *diag.List) {
	switch {
	case header.Has(word.Name):
		problems.Flag(diag.ColumnAsNumber.Of(word.Name), word.Pos,
			`%s is read as a number or a subtraction, but it is also a column; write column("%[1]s") for the column, or else add .0 to the number or spaces around the minus`, word.Name)
	case hyphenated().MatchString(word.Name):
		problems.Flag(diag.DateArithmetic.Of(word.Name), word.Pos,
			`%s is read as a subtraction, not as a date or a range; write %s, or put spaces around each minus to subtract`, word.Name, quoted(word.Name))
	}
}

// quoted says how to write a date or a range in an expression.
func quoted(word string) string {
	if _, isDay := calendar.Parse(word); isDay {
		return fmt.Sprintf("date(%q) to compare it with dates", word)
	}
	return fmt.Sprintf("%q in quotes to match such cells with == or in", word)
}
