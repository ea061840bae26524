package measure

import (
	"errors"
	"math/big"

	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// distinct is the number of different values. That of no values is 0.
var distinct = ofValues(Measure{Name: "distinct", Type: metrics.Type{Kind: metrics.Size}, decimals: exactly,
	Prepare: prepareDistinct})

func prepareDistinct(in *Input) (PerBase, error) {
	if in.Expressions[0].Type() == rowexpr.Condition {
		return nil, errors.New(
			"a condition has no values to count; write a column, or use count for the rows that meet it")
	}
	texts, err := in.Evaluator.Texts(in.Expressions[0])
	if err != nil {
		return nil, err
	}
	known := in.Evaluator.Filled(texts)
	return func(base rowexpr.Selection) ([]Result, error) {
		different := Different(texts, in.Weights, base)
		filled := base.And(known)
		r := in.startResult(base, in.Weights.Count(filled), known)
		r.Value = big.NewRat(int64(different), 1)
		in.tellUnique(r, filled)
		return []Result{r}, nil
	}, nil
}

// Different counts the different answers in some rows.
func Different(texts rowexpr.Texts, w Weights, rows rowexpr.Selection) int {
	terms := Tally(texts.Vector, w, rows)
	keys := make(map[string]bool, len(terms))
	for _, t := range terms {
		for key := range texts.Answers(t.Code) {
			keys[key] = true
		}
	}
	return len(keys)
}
