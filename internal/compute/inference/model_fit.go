package inference

import (
	"context"
	"math"
	"slices"
)

// This file finds the coefficients that make the outcomes likeliest, by Newton's method.

const (
	maxPasses = 60 // a model that has a maximum takes about 7
	// blockRows are added up by themselves, so that the error of a sum hardly grows with its length.
	blockRows     = 4096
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

// sums are what one pass over the rows finds.
type sums struct {
	loss        float64 // the log-likelihood's negative, but for a constant
	pearson     float64 // the weighted squares of the residuals, each over its variance
	gradient    []float64
	information [][]float64 // inverted, once maximise has returned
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
	u := unit{some[len(some)/2], slices.Max(values) - slices.Min(values)}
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

// pass finds the sums at the present coefficients.
func (f *fitter) pass(ctx context.Context) error {
	size := len(f.coefficients)
	f.sums = sums{gradient: make([]float64, size), information: square(size)}
	// A further coefficient, which is 0, stands for every reference member.
	gradient, information := make([]float64, size+1), make([]float64, (size+1)*(size+1))
	for first := 0; first < len(f.Rows) && ctx.Err() == nil; first += blockRows {
		loss, pearson := f.addBlock(first, min(first+blockRows, len(f.Rows)), gradient, information)
		f.loss, f.pearson = f.loss+loss, f.pearson+pearson
		for j := range size {
			f.gradient[j] += gradient[j]
			for k := range j + 1 {
				f.information[j][k] += information[j*(size+1)+k]
				f.information[k][j] = f.information[j][k]
			}
		}
		clear(gradient)
		clear(information)
	}
	return ctx.Err()
}

// addBlock adds some rows to a gradient, and to the lower half of a matrix of information.
func (f *fitter) addBlock(from, to int, gradient, information []float64) (loss, pearson float64) {
	coefficients, size := append(slices.Clone(f.coefficients), 0), len(gradient)
	places, values := make([]int, 1+len(f.Terms)), slices.Repeat([]float64{1}, 1+len(f.Terms))
	for i := from; i < to; i++ {
		predicted, first := coefficients[0], 1
		for t := range f.Terms {
			switch term := &f.Terms[t]; {
			case term.Members == nil:
				places[t+1], values[t+1] = first, term.Values[i]
			case term.Members[i] == 0:
				places[t+1] = size - 1
			default:
				places[t+1] = first + int(term.Members[i]) - 1
			}
			predicted += float64(coefficients[places[t+1]] * values[t+1])
			first += f.Terms[t].Size
		}
		residual, variance, own := f.judge(i, predicted)
		weight := f.weights[i]
		f.residuals[i] = weight * residual
		loss, pearson = loss+float64(weight*own), pearson+f.residuals[i]*residual/variance
		for s, j := range places {
			gradient[j] += float64(f.residuals[i] * values[s])
			row, factor := information[j*size:], weight*variance*values[s]
			for t, k := range places[:s+1] {
				row[k] += float64(factor * values[t])
			}
		}
	}
	return loss, pearson
}

// judge compares a row's outcome with what the terms add up to.
func (f *fitter) judge(i int, predicted float64) (residual, variance, loss float64) {
	y := f.Outcome[i]
	switch f.Family {
	case Logistic:
		sign := float64(2*y) - 1
		odds := exp(-math.Abs(predicted)) // of the less likely outcome
		missed, loss := odds/(1+odds), ln(1+odds)
		variance = missed / (1 + odds)
		if sign*predicted < 0 {
			missed, loss = 1/(1+odds), loss+math.Abs(predicted)
		}
		return sign * missed, variance, loss
	case Poisson:
		predicted += f.offsets[i]
		mean := exp(predicted)
		return y - mean, mean, mean - float64(y*predicted)
	}
	return y - predicted, 1, (y - predicted) * (y - predicted)
}
