package stats

import (
	"iter"
	"maps"
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/base/decimal"
)

// Rows are some rows of a sample, in order. None has the weight 0.
type Rows = iter.Seq[int]

// A Variable is a number in each row: the one at the row's place in a list.
type Variable struct {
	List  *decimal.List
	Place func(row int) uint32
}

func (v Variable) numerator(row int, room *big.Int) *big.Int {
	return v.List.Numerator(v.Place(row), room)
}

// A Design says how a sample was drawn: so many clusters from each stratum, with replacement.
type Design struct {
	Weight  Variable
	Sizes   []int64 // the number of clusters in each stratum
	Stratum func(row int) uint32
	// Cluster gives the first sampled row of a row's cluster. If it is nil, each row is its own.
	Cluster func(row int) uint32
	// Copies is how many equal rows one stands for, each of them a cluster. It is 1 if Cluster is set.
	Copies func(row int) int64
}

// Simple returns the design of a simple random sample, whose rows' copies come to size.
func Simple(size int64, copies func(row int) int64) *Design {
	first := func(int) uint32 { return 0 }
	one := Variable{decimal.NewList([]decimal.Number{decimal.Int(1)}), first}
	return &Design{Weight: one, Sizes: []int64{size}, Stratum: first, Copies: copies}
}

// Total adds up the rows' weights, each multiplied by some variables.
func (d *Design) Total(rows Rows, factors ...Variable) *big.Rat {
	var sum, room, weight big.Int
	var products [2]big.Int // in turn, since one that is its own operand would allocate
	for row := range rows {
		product := d.weight(row, &weight)
		for i, x := range factors {
			product = products[i%2].Mul(product, x.numerator(row, &room))
		}
		sum.Add(&sum, product)
	}
	denominator := new(big.Int).Set(d.Weight.List.Denominator())
	for _, x := range factors {
		denominator.Mul(denominator, x.List.Denominator())
	}
	return new(big.Rat).SetFrac(&sum, denominator)
}

// weight returns the numerator of the weight of all of a row's copies. The caller must not change it.
func (d *Design) weight(row int, room *big.Int) *big.Int {
	weight := d.Weight.numerator(row, room)
	if copies := d.Copies(row); copies != 1 {
		return room.Mul(weight, big.NewInt(copies))
	}
	return weight
}

// EffectiveSize is Kish's, for some rows: the size of a simple random sample that is as precise.
func (d *Design) EffectiveSize(rows Rows) *big.Rat {
	weight := d.Total(rows)
	return quo(mul(weight, weight), d.Total(rows, d.Weight))
}

// Quantile returns the smallest value whose cumulative weight reaches a part, from 0 to 1, of all. Rows is not empty.
func (d *Design) Quantile(rows Rows, x Variable, part *big.Rat) *big.Rat {
	var all, room, passed big.Int
	weights := map[uint32]*big.Int{}
	for row := range rows {
		weight, own := d.weight(row, &room), entry(weights, x.Place(row))
		own.Add(own, weight)
		all.Add(&all, weight)
	}
	needed := all.Mul(&all, part.Num())
	places := slices.SortedFunc(maps.Keys(weights), x.List.Compare)
	for room.Mul(passed.Add(&passed, weights[places[0]]), part.Denom()).Cmp(needed) < 0 {
		places = places[1:]
	}
	return new(big.Rat).SetFrac(x.List.Numerator(places[0], &room), x.List.Denominator())
}

// Values are a variable's values in some rows of a design: at least one.
type Values struct {
	Design *Design
	Rows   Rows
	Of     Variable
}

// Correlation returns Pearson's r of two variables in the same rows, given the total of their
// products. It is nil if either has only one value.
func Correlation(x, y Values, products *big.Rat) *big.Rat {
	weight, xs, ys := x.Design.Total(x.Rows), x.Design.Total(x.Rows, x.Of), y.Design.Total(y.Rows, y.Of)
	scatter := func(products, a, b *big.Rat) *big.Rat { return sub(products, quo(mul(a, b), weight)) }
	xSquares, ySquares := x.Design.Total(x.Rows, x.Of, x.Of), y.Design.Total(y.Rows, y.Of, y.Of)
	own := mul(scatter(xSquares, xs, xs), scatter(ySquares, ys, ys))
	if own.Sign() == 0 {
		return nil
	}
	shared := scatter(products, xs, ys)
	return mul(whole(int64(shared.Sign())), root(quo(mul(shared, shared), own)))
}

// Deviation returns the standard deviation of values that n rows have, which is at least 2.
func Deviation(x Values, n int64) *big.Rat {
	weight := x.Design.Total(x.Rows)
	mean := quo(x.Design.Total(x.Rows, x.Of), weight)
	scatter := sub(quo(x.Design.Total(x.Rows, x.Of, x.Of), weight), mul(mean, mean))
	return root(mul(scatter, big.NewRat(n, n-1)))
}

// entry returns the value at a key, which it adds if the map lacks it.
func entry[K comparable, V any](m map[K]*V, key K) *V {
	value := m[key]
	if value == nil {
		value = new(V)
		m[key] = value
	}
	return value
}
