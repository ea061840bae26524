package stats

import "math/big"

// An Interval holds the 95% bounds of a value. It is the zero value if the design leaves no degrees of freedom.
type Interval struct {
	Low, High *big.Rat
	// The value's standard error and its degrees of freedom, if the bounds were made from those.
	StandardError *big.Rat
	Degrees       int64
}

// Wilson returns the bounds of a percentage in a simple random sample of some size. With
// n for the rows that match, they are (2n + z² ∓ z·√(z² + 4n(size−n)/size)) / (2(size + z²)).
func Wilson(percent, size *big.Rat) Interval {
	z, n := big.NewRat(1959964, 1000000), quo(mul(percent, size), whole(100))
	z2 := mul(z, z)
	spread := mul(z, root(add(z2, quo(mul(mul(whole(4), n), sub(size, n)), size))))
	centre, scale := add(add(n, n), z2), quo(whole(50), add(size, z2))
	return Interval{Low: mul(sub(centre, spread), scale), High: mul(add(centre, spread), scale)}
}

func around(value, variance *big.Rat, degrees int64) Interval {
	if variance == nil {
		return Interval{}
	}
	standardError := root(variance)
	spread := mul(StudentT(degrees), standardError)
	return Interval{sub(value, spread), add(value, spread), standardError, degrees}
}

// Interval returns the mean's bounds, by Student's t.
func (m *Mean) Interval() Interval {
	variance, degrees := m.variance()
	return around(m.Value, variance, degrees)
}

// ShareInterval returns the bounds of a mean of 0 and 100, made on the logit scale. That scale has no place for 0% and
// 100%, which get Wilson's bounds on Kish's effective size.
func (m *Mean) ShareInterval() Interval {
	variance, degrees := m.variance()
	if variance == nil {
		return Interval{}
	}
	yes, no := m.Value, sub(whole(100), m.Value)
	if yes.Sign() == 0 || no.Sign() == 0 {
		return Wilson(yes, m.effectiveSize())
	}
	// The logit's standard error is at most 2 in any design, and little more if standardised, so the power stays small.
	slope := quo(whole(100), mul(yes, no))
	odds := exp(mul(StudentT(degrees), root(mul(variance, mul(slope, slope)))))
	percent := func(yes, no *big.Rat) *big.Rat { return quo(mul(whole(100), yes), add(yes, no)) }
	return Interval{percent(yes, mul(no, odds)), percent(mul(yes, odds), no), root(variance), degrees}
}

// DifferenceInterval returns the bounds of a − b, two means of one design, and allows for their covariance.
func DifferenceInterval(a, b *Mean) Interval {
	ratio := quo(b.unit(), a.unit())
	both := plus(a.scores(ratio.Denom()), b.scores(new(big.Int).Neg(ratio.Num())))
	variance, degrees := a.Design.variance(both, quo(a.unit(), new(big.Rat).SetInt(ratio.Denom())))
	return around(sub(a.Value, b.Value), variance, degrees)
}
