package inference

import (
	"context"
	"math"
	"slices"
)

// This file finds the coefficients that make the outcomes likeliest, by Newton's method.

const (
	maxPasses     = 60 // a model that has a maximum takes about 7
	largestNumber = 1e100
)

// A unit turns the numbers of a term or outcome into ones from −1 to 1, which keeps the sums of their products precise.
type unit struct{ centre, spread float64 }

// A fitter is a Model on its way to a Fit.
type fitter struct {
	Model
	weights, offsets     []float64
	totalWeight, degrees float64
	units                []unit // of each coefficient
	owners               []int  // the term of each; -1 for the intercept
	outcome              unit

	coefficients []float64
	firstLoss    float64
	sums
	residuals []float64 // weighted
}

func newFitter(m Model) (*fitter, error) {
	f := &fitter{Model: m, units: []unit{{0, 1}}, owners: []int{-1}, outcome: unit{0, 1}}
	f.weights, f.residuals = make([]float64, len(m.Rows)), make([]float64, len(m.Rows))
	for i, row := range m.Rows {
		f.weights[i] = float64(float64(m.Design.Copies(int(row))) * m.Design.FloatWeight(int(row)))
		f.totalWeight += f.weights[i]
	}
	for t, term := range m.Terms {
		for range term.Size {
			f.units, f.owners = append(f.units, unit{0, 1}), append(f.owners, t)
		}
	}
	f.coefficients, f.degrees = make([]float64, len(f.units)), f.totalWeight-float64(len(f.units))
	if m.Survey {
		f.degrees = float64(m.Design.Degrees(m.Rows) + 1 - int64(len(f.units)))
	}
	if err := f.check(); err != nil {
		return nil, err
	}
	for t, term := range m.Terms {
		if term.Members == nil {
			f.units[slices.Index(f.owners, t)] = standardize(term.Values)
		}
	}
	switch m.Family {
	case Linear:
		f.outcome = standardize(m.Outcome)
	case Poisson:
		f.startPoisson()
	}
	return f, nil
}

// standardize centres numbers on the median of some of them, which an outlier does not drag away from the rest.
func standardize(values []float64) unit {
	var some []float64
	for i := 0; i < len(values); i += 1 + len(values)/1000 {
		some = append(some, values[i])
	}
	slices.Sort(some)
	low, high := ends(values)
	u := unit{some[len(some)/2], high - low}
	for i, x := range values {
		values[i] = (x - u.centre) / u.spread
	}
	return u
}

// startPoisson starts from the rate of all rows.
func (f *fitter) startPoisson() {
	exposed := f.totalWeight
	f.offsets = make([]float64, len(f.Rows))
	if f.Exposure != nil {
		exposed = dot(f.weights, f.Exposure)
	}
	for i, exposure := range f.Exposure {
		f.offsets[i] = ln(exposure)
	}
	f.coefficients[0] = ln(dot(f.weights, f.Outcome) / exposed)
}

// maximise takes steps until they are negligible. It halves a step that makes the fit worse.
func (f *fitter) maximise(ctx context.Context) error {
	var step []float64
	lastLoss, isSettled := math.Inf(1), false
	for range maxPasses {
		if err := f.pass(ctx); err != nil {
			return err
		}
		if !(f.loss <= lastLoss+float64(1e-9*(math.Abs(lastLoss)+f.totalWeight))) {
			for j := range step {
				step[j] = float64(step[j] / 2)
				f.coefficients[j] -= step[j]
			}
			continue
		}
		switch dependent := invert(f.information); {
		case dependent >= 0 && step == nil:
			return f.collinear(dependent)
		case dependent >= 0: // the rows that still tell anything no longer tell the terms apart
			return f.failure(Diverges, largest(step))
		case isSettled:
			return nil
		case step == nil:
			f.firstLoss = f.loss
		}
		step, lastLoss, isSettled = times(f.information, f.gradient), f.loss, true
		for j, change := range step {
			f.coefficients[j] += change
			isSettled = isSettled && math.Abs(change) <= 1e-7*(1+math.Abs(f.coefficients[j]))
		}
	}
	return f.failure(Diverges, largest(step))
}
