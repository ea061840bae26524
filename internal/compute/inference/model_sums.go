package inference

import (
	"context"
	"math"
	"runtime"
	"slices"
	"sync"
)

// This file makes one pass over a model's rows.

// blockRows are added up by themselves, and the blocks then in order. So the error of a sum hardly grows with its
// length, and the number of cores changes no digit.
const blockRows = 4096

// sums are what one pass over the rows finds.
type sums struct {
	loss        float64 // the log-likelihood's negative, but for a constant
	pearson     float64 // the weighted squares of the residuals, each over its variance
	gradient    []float64
	information [][]float64 // inverted, once maximise has returned
}

// pass finds the sums at the present coefficients.
func (f *fitter) pass(ctx context.Context) error {
	size := len(f.coefficients)
	f.sums = sums{gradient: make([]float64, size), information: square(size)}
	blocks := make([]block, min(8*runtime.GOMAXPROCS(0), 1+len(f.Rows)/blockRows))
	for first := 0; first < len(f.Rows) && ctx.Err() == nil; first += len(blocks) * blockRows {
		var workers sync.WaitGroup
		for b := range blocks {
			from := min(first+b*blockRows, len(f.Rows))
			workers.Go(func() { blocks[b].sum(f, from, min(from+blockRows, len(f.Rows))) })
		}
		workers.Wait()
		for _, b := range blocks {
			f.loss, f.pearson = f.loss+b.loss, f.pearson+b.pearson
			for j := range size {
				f.gradient[j] += b.gradient[j]
				for k := range j + 1 {
					f.information[j][k] += b.information[j][k]
					f.information[k][j] = f.information[j][k]
				}
			}
		}
	}
	return ctx.Err()
}

// A block is the sums of some rows, which it numbers from 0.
type block struct {
	sums // with only the lower half of the information

	// Room to work in.
	ones, predicted, informing, factors []float64
	all                                 []uint16
	ofMember                            [1 + MaxCoefficients][]uint16
}

// A column is the intercept or a term, in the rows of a block.
type column struct {
	Term
	place int // of its first coefficient
}

func (c column) isGroup() bool { return c.Members != nil }

func zeros(room []float64, size int) []float64 {
	room = slices.Grow(room[:0], size)[:size]
	clear(room)
	return room
}

func (b *block) sum(f *fitter, from, to int) {
	columns, residuals := b.columns(f, from, to), f.residuals[from:to]
	if b.gradient == nil {
		b.gradient, b.information = make([]float64, len(f.coefficients)), square(len(f.coefficients))
	}
	b.informing, b.factors = zeros(b.informing, to-from), zeros(b.factors, to-from)
	b.predict(f.coefficients, columns)
	var loss, pearson float64
	for i, weight := range f.weights[from:to] {
		residual, variance, own := f.judge(from+i, b.predicted[i])
		residuals[i], b.informing[i] = weight*residual, weight*variance
		loss, pearson = loss+float64(weight*own), pearson+weight*residual*residual/variance
	}
	b.loss, b.pearson = loss, pearson
	numbers := slices.DeleteFunc(slices.Clone(columns), column.isGroup)
	for s, own := range numbers {
		for i, value := range own.Values {
			b.factors[i] = b.informing[i] * value
		}
		b.gradient[own.place] = dot(residuals, own.Values)
		b.crossNumbers(own.place, b.all[:to-from], b.factors, numbers[:s+1])
	}
	groups := slices.DeleteFunc(columns, func(c column) bool { return !c.isGroup() })
	for s, own := range groups {
		for member, rows := range b.divide(own) {
			place, gradient := own.place+member, 0.0
			for _, i := range rows {
				gradient += residuals[i]
			}
			b.crossNumbers(place, rows, b.informing, numbers)
			b.crossGroups(place, rows, groups[:s])
			b.gradient[place], b.information[place][place] = gradient, b.information[place][0]
		}
	}
}

func (b *block) columns(f *fitter, from, to int) []column {
	for i := len(b.ones); i < to-from; i++ {
		b.ones, b.all = append(b.ones, 1), append(b.all, uint16(i))
	}
	columns, place := []column{{Term: Term{Values: b.ones[:to-from]}}}, 1
	for _, term := range f.Terms {
		if term.Members == nil {
			term.Values = term.Values[from:to]
		} else {
			term.Members = term.Members[from:to]
		}
		columns, place = append(columns, column{term, place}), place+term.Size
	}
	return columns
}

// predict adds up the terms of each row.
func (b *block) predict(coefficients []float64, columns []column) {
	b.predicted = zeros(b.predicted, len(columns[0].Values))
	for _, c := range columns {
		var effects [256]float64 // of each member
		copy(effects[1:], coefficients[c.place:c.place+c.Size])
		for i, member := range c.Members {
			b.predicted[i] += effects[member]
		}
		for i, value := range c.Values {
			b.predicted[i] += float64(coefficients[c.place] * value)
		}
	}
}

// divide returns the rows of each member of a group but the reference.
func (b *block) divide(group column) [][]uint16 {
	for member := range 1 + group.Size {
		b.ofMember[member] = b.ofMember[member][:0]
	}
	for i, member := range group.Members {
		b.ofMember[member] = append(b.ofMember[member], uint16(i))
	}
	return b.ofMember[1 : 1+group.Size]
}

// crossNumbers sets the information between a coefficient, which has a factor in each of some rows, and some numbers.
// It takes three at a time, since a processor adds up three sums as fast as one.
func (b *block) crossNumbers(place int, rows []uint16, factors []float64, numbers []column) {
	for some := range slices.Chunk(numbers, 3) {
		n := len(factors)
		x, y, z := some[0].Values[:n], some[len(some)/2].Values[:n], some[len(some)-1].Values[:n]
		var ofX, ofY, ofZ float64
		for _, i := range rows {
			factor := factors[i]
			ofX, ofY, ofZ = ofX+float64(factor*x[i]), ofY+float64(factor*y[i]), ofZ+float64(factor*z[i])
		}
		for k, sum := range []float64{ofX, ofY, ofZ}[:len(some)] {
			b.information[max(place, some[k].place)][min(place, some[k].place)] = sum
		}
	}
}

// crossGroups sets the information between a member, which has some rows, and the members of earlier groups.
func (b *block) crossGroups(place int, rows []uint16, groups []column) {
	var totals [256]float64
	for _, other := range groups {
		clear(totals[:1+other.Size])
		for _, i := range rows {
			totals[other.Members[i]] += b.informing[i]
		}
		copy(b.information[place][other.place:], totals[1:1+other.Size])
	}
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
