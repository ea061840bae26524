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
					f.information[j][k] += b.information[j*(size+1)+k]
					f.information[k][j] = f.information[j][k]
				}
			}
		}
	}
	return ctx.Err()
}

// A block is the sums of some rows. It has a further coefficient, which is 0 and stands for every reference member.
type block struct {
	loss, pearson float64
	gradient      []float64
	information   []float64 // the lower half of the matrix, line by line

	// Room to work in, with an entry for each row.
	ones, predicted, informing, factors []float64
	places                              [][]uint8
}

// A column is the intercept or a term, in the rows of a block.
type column struct {
	values []float64 // 1 in every row, but for a number
	place  int       // of its coefficient
	places []uint8   // of a group: that of each row's coefficient
}

func zeros[T any](room []T, size int) []T {
	room = slices.Grow(room[:0], size)[:size]
	clear(room)
	return room
}

func (b *block) sum(f *fitter, from, to int) {
	size, columns := len(f.coefficients)+1, b.columns(f, from, to)
	b.gradient, b.information = zeros(b.gradient, size), zeros(b.information, size*size)
	b.informing, b.factors = zeros(b.informing, to-from), zeros(b.factors, to-from)
	b.predict(append(slices.Clone(f.coefficients), 0), columns)
	var loss, pearson float64
	for i, weight := range f.weights[from:to] {
		residual, variance, own := f.judge(from+i, b.predicted[i])
		f.residuals[from+i], b.informing[i] = weight*residual, weight*variance
		loss, pearson = loss+float64(weight*own), pearson+weight*residual*residual/variance
	}
	b.loss, b.pearson = loss, pearson
	for s, own := range columns {
		addProducts(b.gradient, size, columns[0], own, f.residuals[from:to])
		for i, value := range own.values {
			b.factors[i] = b.informing[i] * value
		}
		for _, other := range columns[:s+1] {
			addProducts(b.information, size, own, other, b.factors)
		}
	}
}

func (b *block) columns(f *fitter, from, to int) []column {
	for len(b.ones) < to-from {
		b.ones = append(b.ones, 1)
	}
	b.places = append(b.places, make([][]uint8, len(f.Terms)-len(b.places))...)
	columns, first := []column{{values: b.ones[:to-from]}}, 1
	for t, term := range f.Terms {
		own := column{values: b.ones[:to-from], place: first}
		if term.Members == nil {
			own.values = term.Values[from:to]
		} else {
			places := [256]uint8{uint8(len(f.coefficients))}
			for member := range term.Size {
				places[1+member] = uint8(first + member)
			}
			b.places[t] = zeros(b.places[t], to-from)
			for i, member := range term.Members[from:to] {
				b.places[t][i] = places[member]
			}
			own.places = b.places[t]
		}
		columns, first = append(columns, own), first+term.Size
	}
	return columns
}

// predict adds up the terms of each row.
func (b *block) predict(coefficients []float64, columns []column) {
	b.predicted = zeros(b.predicted, len(columns[0].values))
	for _, c := range columns {
		for i, place := range c.places {
			b.predicted[i] += coefficients[place]
		}
		for i := 0; c.places == nil && i < len(c.values); i++ {
			b.predicted[i] += float64(coefficients[c.place] * c.values[i])
		}
	}
}

// addProducts adds each row's factor, times its value in across, to a matrix: in the line of its coefficient in down,
// and the column of that in across.
func addProducts(matrix []float64, size int, down, across column, factors []float64) {
	values := across.values[:len(factors)]
	switch line := matrix[down.place*size:]; {
	case down.places == nil && across.places == nil:
		line[across.place] += dot(factors, values)
	case down.places == nil:
		for i, place := range across.places[:len(factors)] {
			line[place] += factors[i]
		}
	case across.places == nil:
		for i, place := range down.places[:len(factors)] {
			matrix[int(place)*size+across.place] += float64(factors[i] * values[i])
		}
	default:
		for i, place := range down.places[:len(factors)] {
			matrix[int(place)*size+int(across.places[i])] += factors[i]
		}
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
