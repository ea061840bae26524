package measure

import (
	"fmt"

	"github.com/imprint/imprint/internal/formula"
)

// This file holds what count, share and split have in common: each cell is the
// number of rows that match, out of a base.

// A BlanksError says that empty cells leave a result open, and that the figure
// does not set blanks.
type BlanksError struct {
	Keys       []string // in the groups of a split
	Blanks, Of int64
	Row        int // the first that is unknown
}

func (e *BlanksError) Error() string {
	return fmt.Sprintf("unknown for %d of the %d rows in its base, because of empty cells", e.Blanks, e.Of)
}

// matchingCondition prepares a measure that has one cell, for the rows that meet its expression.
func matchingCondition(result func(in *Input, n, of int64) Result) func(*Input) (PerBase, error) {
	return func(in *Input) (PerBase, error) {
		t, err := in.Evaluator.Condition(in.Expressions[0])
		return func(base formula.Selection) ([]Result, error) {
			of, err := in.denominator(nil, in.Weights.Count(base), base.And(t.Unknown))
			return []Result{result(in, in.Weights.Count(base.And(t.True)), of)}, err
		}, err
	}
}

// denominator applies the setting blanks to a base of so many rows, some of them unknown.
func (in *Input) denominator(keys []string, rows int64, unknown formula.Selection) (int64, error) {
	blanks := in.Weights.Count(unknown)
	if blanks == 0 {
		return rows, nil
	}
	unknown.AddTo(in.Unknown)
	switch in.Figure.Definition.Blanks {
	case "exclude":
		return rows - blanks, nil
	case "no":
		return rows, nil
	}
	return 0, &BlanksError{Keys: keys, Blanks: blanks, Of: rows, Row: unknown.First()}
}
