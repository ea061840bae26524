package inference

import (
	"fmt"
	"math"
	"slices"
)

// This file finds why a model has no estimates.

// A Failure says why a model cannot be fitted. Package measure words it, since that knows the names.
type Failure struct {
	Cause
	Term   int   // the place of the term at fault, or -1 for the outcome or the intercept
	Member int   // as in Term.Members, or -1 for the term as a whole
	With   []int // of Collinear: the other terms that it follows from
}

func (f *Failure) Error() string { return fmt.Sprintf("term %d cannot be fitted", f.Term) }

// A Cause is a kind of Failure.
type Cause int

// The causes.
const (
	TooFew     Cause = iota // there are no degrees of freedom; the term is the one with the most coefficients
	Constant                // a number is the same in every row
	Separates               // a term by itself tells the outcome of some rows for certain
	Collinear               // a term follows from others
	Diverges                // a coefficient keeps growing
	ExactFit                // the terms give the outcome of every row
	NoSpread                // the clusters show no error in a coefficient
	OutOfRange              // a number is too large or too small for floats
)

// failure blames a coefficient.
func (f *fitter) failure(cause Cause, coefficient int) *Failure {
	term := f.owners[coefficient]
	if term < 0 || f.Terms[term].Members == nil {
		return &Failure{Cause: cause, Term: term, Member: -1}
	}
	return &Failure{Cause: cause, Term: term, Member: 1 + coefficient - slices.Index(f.owners, term)}
}

// collinear blames a coefficient that invert has stopped at.
func (f *fitter) collinear(dependent int) *Failure {
	failure := f.failure(Collinear, dependent)
	for j, row := range f.information[:dependent] {
		if term := f.owners[j]; j > 0 && term != failure.Term && math.Abs(row[dependent]) > 1e-6 {
			failure.With = append(failure.With, term)
		}
	}
	failure.With = slices.Compact(failure.With)
	return failure
}

// check finds the faults that show without fitting.
func (f *fitter) check() error {
	blame := func(cause Cause, term int) error { return &Failure{Cause: cause, Term: term, Member: -1} }
	if f.degrees < 1 {
		most := slices.MaxFunc(f.Terms, func(a, b Term) int { return a.Size - b.Size }).Size
		return blame(TooFew, slices.IndexFunc(f.Terms, func(t Term) bool { return t.Size == most }))
	}
	low, high := ends(f.Outcome)
	if low == high && (f.Family != Poisson || high == 0) {
		return blame(Constant, -1)
	}
	if slices.ContainsFunc(f.Outcome, isOutOfRange) || slices.ContainsFunc(f.Exposure, isOutOfRange) {
		return blame(OutOfRange, -1)
	}
	for t, term := range f.Terms {
		switch low, high := ends(term.Values); {
		case term.Members != nil:
			if member := f.certainMember(term); member >= 0 {
				return &Failure{Cause: Separates, Term: t, Member: member}
			}
		case slices.ContainsFunc(term.Values, isOutOfRange):
			return blame(OutOfRange, t)
		case low == high:
			return blame(Constant, t)
		case f.Family != Linear && f.separates(term.Values):
			return blame(Separates, t)
		}
	}
	return nil
}

func isOutOfRange(x float64) bool {
	return x != 0 && !(1/largestNumber < math.Abs(x) && math.Abs(x) < largestNumber)
}

// certainMember returns a member that has no event or, in a logistic model, nothing else; or -1.
func (f *fitter) certainMember(term Term) int {
	hasEvent, lacksEvent := make([]bool, 1+term.Size), make([]bool, 1+term.Size)
	for i, member := range term.Members {
		if f.Outcome[i] > 0 {
			hasEvent[member] = true
		} else {
			lacksEvent[member] = true
		}
	}
	for member := range hasEvent {
		if f.Family != Linear && !hasEvent[member] || f.Family == Logistic && !lacksEvent[member] {
			return member
		}
	}
	return -1
}

// separates reports whether the rows with an event lie to one side of the others, along a number. In a Poisson model
// they must also share one value.
func (f *fitter) separates(values []float64) bool {
	low, high := [2]float64{math.Inf(1), math.Inf(1)}, [2]float64{math.Inf(-1), math.Inf(-1)}
	for i, x := range values {
		side := int(min(f.Outcome[i], 1))
		low[side], high[side] = min(low[side], x), max(high[side], x)
		if high[0] > low[1] && high[1] > low[0] {
			return false
		}
	}
	return f.Family == Logistic || low[1] == high[1]
}
