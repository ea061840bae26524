package measure

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/inference"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// This file words why a model is refused, and why one may mislead.

// A BaseError says why a base has no cells. Package engine adds which base it is.
type BaseError struct{ error }

func (e *BaseError) Unwrap() error { return e.error }

func errOneMember(group string) error {
	return fmt.Errorf("the model's rows are all in one member of %s, so there is nothing to compare; remove that term",
		group)
}

// checkCounts refuses the rows that a Poisson model cannot take.
func (b *modelBase) checkCounts() error {
	isNoCount := func(y float64) bool { return y < 0 || y != math.Floor(y) }
	if at := slices.IndexFunc(b.Outcome, isNoCount); at >= 0 && b.Family == inference.Poisson {
		return &RowError{int(b.Rows[at]), "a Poisson model counts events, in whole numbers from 0"}
	}
	if at := slices.IndexFunc(b.Exposure, func(x float64) bool { return x <= 0 }); at >= 0 {
		return &RowError{int(b.Rows[at]), "an exposure is a number above 0"}
	}
	return nil
}

// subject names a term, or one of its members, as an inference.Failure does.
func (b *modelBase) subject(term, member int) string {
	switch {
	case term < 0:
		return "the intercept"
	case member < 0:
		return "the term " + b.shared.terms[term].Name
	}
	return fmt.Sprintf("the member %s of %s", diag.Quote(b.members[term][member].key), b.shared.terms[term].Name)
}

// explain words a Failure, and returns any other error as it is.
func (b *modelBase) explain(err error) error {
	f, ok := errors.AsType[*inference.Failure](err)
	if !ok {
		return err
	}
	return &BaseError{errors.New(b.advice(f))}
}

func (b *modelBase) advice(f *inference.Failure) string {
	subject := b.subject(f.Term, f.Member)
	switch f.Cause {
	case inference.TooFew:
		supply := fmt.Sprintf("only %d rows have every term", b.shared.Weights.Count(rowexpr.SelectRows(b.Rows)))
		if b.Survey {
			supply = fmt.Sprintf("its rows have only %d degrees of freedom, their clusters less their strata",
				b.Design.Degrees(b.Rows))
		}
		return fmt.Sprintf("the model has %d coefficients, and %s; remove terms or merge members, starting with %s",
			len(b.cells), supply, subject)
	case inference.Constant:
		if f.Term < 0 {
			return fmt.Sprintf(
				"the outcome %s is the same in all the model's rows, so no term can explain it; check it, and among",
				metrics.OneLine(b.shared.Figure.Definition.Expression))
		}
		return subject + " is the same in all the model's rows, so it is collinear with the intercept; remove it"
	case inference.Separates:
		if f.Member < 0 {
			return subject +
				" separates the outcome: beyond one of its values all rows have the same, so its ratio would be 0 or infinite; remove the term"
		}
		return subject +
			" separates the outcome: all its rows have the same, so a ratio would be 0 or infinite; merge it with another member, or leave its rows out with among"
	case inference.Collinear:
		others := []string{"the intercept"}
		for _, other := range f.With {
			others = append(others, b.shared.terms[other].Name)
		}
		return fmt.Sprintf(
			"%s is collinear: it follows, or all but follows, from %s, so their effects cannot be told apart; remove one of the terms",
			subject, strings.Join(others[min(len(f.With), 1):], " and "))
	case inference.Diverges:
		return fmt.Sprintf(
			"the model does not converge: the coefficient of %s keeps growing, as when terms together separate the outcome; remove the term, or merge rare members",
			subject)
	case inference.ExactFit:
		return fmt.Sprintf(
			"%s, with any other terms, gives the outcome of every row exactly, so no error is left to estimate; remove the term",
			subject)
	case inference.NoSpread:
		return fmt.Sprintf(
			"%s has no degrees of freedom, as when it rests on one row or cluster, so its error cannot be estimated; merge the rare members of %s",
			subject, b.shared.terms[max(f.Term, 0)].Name)
	}
	return fmt.Sprintf(
		"the numbers of %s are too large or too small to compute with; use a definition in another unit or, for a year, one that subtracts the first",
		subject)
}

// addDoubts marks the results of a fit whose intervals are probably too narrow.
func (b *modelBase) addDoubts(results []Result, fit inference.Fit) {
	if fit.Dispersion > 0 {
		results[0].Doubt = doubt(diag.Overdispersed,
			"and the model's other cells have intervals that are too narrow, and a p that is too small: the counts vary %.1f times as much as a Poisson model assumes; add terms or an exposure that explain this or, for errors that allow for it, give the dataset a survey whose weight is a definition such as one = '1'",
			fit.Dispersion)
	}
	for i, members := range b.members {
		for place, own := range members {
			if b.Survey && b.Design.Degrees(own.rows) == 0 {
				results[0].Doubt = doubt(diag.ThinDifference,
					"and the model's other cells may have intervals that are too narrow: %s has no degrees of freedom, as when its rows lie in one cluster, so its own error is missing; merge it with another",
					b.subject(i, place))
			}
		}
	}
}
