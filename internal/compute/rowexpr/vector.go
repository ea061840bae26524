package rowexpr

import (
	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/input/dataset"
)

// A Vector is a value in every row: the distinct Values, and a code for each
// row. With nil Codes, every row has Values[0].
type Vector[T any] struct {
	Values []T
	Codes  *dataset.Codes
}

// Numbers is a vector of numbers, or of dates as the numbers of their days.
type Numbers = Vector[decimal.Number]

// Code returns the index of a row's value.
func (v Vector[T]) Code(row int) uint32 {
	if v.Codes == nil {
		return 0
	}
	return v.Codes.At(row)
}

// At returns a row's value.
func (v Vector[T]) At(row int) T { return v.Values[v.Code(row)] }

// Apply calls f once for each distinct value.
func Apply[A, B any](v Vector[A], f func(A) B) Vector[B] {
	result := Vector[B]{make([]B, len(v.Values)), v.Codes}
	for i, value := range v.Values {
		result.Values[i] = f(value)
	}
	return result
}

// combine applies f once to each pair of values that meet in some row.
func combine[A, B any](x, y Vector[A], f func(A, A) B) Vector[B] {
	switch {
	case y.Codes == nil:
		return Apply(x, func(a A) B { return f(a, y.Values[0]) })
	case x.Codes == nil:
		return Apply(y, func(b A) B { return f(x.Values[0], b) })
	}
	codes, pairs := dataset.Pair(x.Codes, y.Codes)
	ofPair := func(pair [2]uint32) B { return f(x.Values[pair[0]], y.Values[pair[1]]) }
	return Apply(Vector[[2]uint32]{pairs, codes}, ofPair)
}

// A verdict has bit 0 set for true and bit 1 for unknown.
type verdict uint8

const (
	isFalse verdict = iota
	isTrue
	isUnknown
)

func verdictOf(b bool) verdict {
	if b {
		return isTrue
	}
	return isFalse
}

// truth turns a verdict for each value into sets of rows.
func (ev *Evaluator) truth(v Vector[verdict]) Truth {
	switch {
	case v.Codes == nil && v.Values[0] == isTrue:
		return Truth{ev.All, ev.None}
	case v.Codes == nil && v.Values[0] == isUnknown:
		return Truth{ev.None, ev.All}
	case v.Codes == nil:
		return Truth{ev.None, ev.None}
	case v.Codes.Wide != nil:
		return pack(v.Codes.Wide, v.Values)
	}
	return pack(v.Codes.Narrow, v.Values)
}

func pack[T uint8 | uint32](codes []T, verdicts []verdict) Truth {
	t := Truth{NoRows(len(codes)), NoRows(len(codes))}
	for i := range t.True {
		var yes, unknown uint64
		block := codes[i*64 : min(i*64+64, len(codes))]
		for j := len(block) - 1; j >= 0; j-- {
			v := uint64(verdicts[block[j]])
			yes, unknown = yes<<1|v&1, unknown<<1|v>>1
		}
		t.True[i], t.Unknown[i] = yes, unknown
	}
	return t
}
