package inference

import (
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/compute/stats"
)

// MaxCoefficients is the limit for one model, its intercept included.
const MaxCoefficients = 200

// A Family says how an outcome depends on the terms.
type Family int

// The families.
const (
	Linear Family = iota
	Logistic
	Poisson
)

// A Model is a regression. Each of its lists has an entry for each of Rows, and Fit may change them.
type Model struct {
	Family
	Rows     []int32
	Outcome  []float64
	Exposure []float64 // above 0; may be nil
	Terms    []Term
	Design   *stats.Design
	Survey   bool // the rows are no simple random sample
}

// A Term is a number, or else a group.
type Term struct {
	Values  []float64
	Members []uint8 // 0 for the reference, and else from 1 to Size; each has some row
	Size    int     // its number of coefficients
}

// A Fit is a model's result.
type Fit struct {
	Estimates []Estimate // the intercept, and then those of each term
	// Dispersion is how many times as much a Poisson model's counts vary as it assumes, if that is well above 1.
	Dispersion float64
}

// An Estimate is a coefficient or, in a logistic or Poisson model, e to that power.
type Estimate struct{ Value, Low, High, P *big.Rat }

// Fit estimates the model. Its error is the context's, or a *Failure.
func (m Model) Fit(ctx context.Context) (Fit, error) {
	f, err := newFitter(m)
	if err != nil {
		return Fit{}, err
	}
	if err := f.maximise(ctx); err != nil {
		return Fit{}, err
	}
	estimates, err := f.estimates()
	fit := Fit{Estimates: estimates}
	if ratio := f.pearson / f.degrees; m.Family == Poisson && !m.Survey && ratio > 1.25 {
		if chiSquareTail(f.pearson, f.degrees) < 0.01 {
			fit.Dispersion = ratio
		}
	}
	return fit, err
}

// estimates gives the coefficients in the units of the data, with their bounds.
func (f *fitter) estimates() ([]Estimate, error) {
	scale := 1.0
	if f.Family == Linear {
		scale = f.pearson / f.degrees
		if !(f.pearson > 1e-18*f.firstLoss) {
			return nil, f.failure(ExactFit, largest(f.coefficients))
		}
	}
	var ofScores [][]float64
	if f.Survey {
		ofScores = f.Design.Covariances(f.scores())
	}
	all := make([]Estimate, len(f.coefficients))
	for j := range all {
		contrast := f.contrast(j)
		influence := times(f.information, contrast)
		variance := dot(influence, contrast) * scale
		if f.Survey {
			robust := dot(times(ofScores, influence), influence)
			if !(robust > 1e-12*variance*f.totalWeight/float64(len(f.Rows))) {
				return nil, f.failure(NoSpread, j)
			}
			variance = robust
		}
		value := float64(dot(contrast, f.coefficients) * f.outcome.spread)
		if j == 0 {
			value += f.outcome.centre
		}
		standardError := math.Sqrt(variance) * f.outcome.spread
		if !(math.Abs(value) < largestNumber && 0 < standardError && standardError < largestNumber) {
			return nil, f.failure(OutOfRange, j)
		}
		all[j] = f.estimate(value, standardError)
		if all[j].Value == nil {
			return nil, f.failure(OutOfRange, j)
		}
	}
	return all, nil
}

// contrast returns what the fitted coefficients are multiplied by, to give one in the units of the data.
func (f *fitter) contrast(j int) []float64 {
	contrast := make([]float64, len(f.coefficients))
	contrast[j] = 1 / f.units[j].spread
	for k := 1; j == 0 && k < len(contrast); k++ {
		contrast[k] = -f.units[k].centre / f.units[k].spread
	}
	return contrast
}

// estimate adds the bounds and the p. It is empty if a ratio is past the range of floats.
func (f *fitter) estimate(value, standardError float64) Estimate {
	t := value / standardError
	quantile, p := 1.959963984540054, chiSquareTail(t*t, 1)
	if f.Survey || f.Family == Linear {
		quantile, _ = stats.StudentT(int64(f.degrees)).Float64()
		p = fisherTail(t*t, 1, f.degrees)
	}
	margin := float64(quantile * standardError)
	write := func(x float64) *big.Rat { return settled(x, standardError) }
	if f.Family != Linear {
		if math.Abs(value)+margin > mostPower {
			return Estimate{}
		}
		write = func(x float64) *big.Rat { return settled(exp(x), 0) }
	}
	return Estimate{write(value), write(value - margin), write(value + margin), new(big.Rat).SetFloat64(p)}
}

// scores returns what each row adds to the gradient of each coefficient.
func (f *fitter) scores() []stats.Scores {
	all := []stats.Scores{{Rows: f.Rows, Values: f.residuals}}
	for _, term := range f.Terms {
		own := make([]stats.Scores, 1+term.Size)
		for i, residual := range f.residuals {
			if term.Members == nil {
				own[1].Add(f.Rows[i], residual*term.Values[i])
			} else if member := term.Members[i]; member > 0 {
				own[member].Add(f.Rows[i], residual)
			}
		}
		all = append(all, own[1:]...)
	}
	return all
}

// largest returns the place of the entry that is furthest from 0, leaving out the intercept's.
func largest(entries []float64) int {
	sizes := make([]float64, len(entries))
	for j, x := range entries {
		sizes[j] = math.Abs(x)
	}
	return 1 + slices.Index(sizes[1:], slices.Max(sizes[1:]))
}
