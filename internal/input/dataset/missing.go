package dataset

import (
	"math/big"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/metrics"
)

// Missing tells the cells that a list such as report.toml's missing makes empty.
type Missing struct {
	texts     fold.Set
	ranges    []numberRange
	thousands string
}

// A numberRange is written as 97..99, ..-1 or 900.., and holds its ends. An open end is nil.
type numberRange struct{ low, high *big.Rat }

// SpellRange writes a range of numbers for missing. An open end is "".
func SpellRange(low, high string) string { return low + ".." + high }

// NewMissing takes a list of spellings and ranges, and the file's mark between thousands.
func NewMissing(list []string, thousands string) Missing {
	m := Missing{texts: fold.NewSet(list...), thousands: thousands}
	for _, text := range list {
		low, high, isRange := strings.Cut(fold.Trim(text), "..")
		r := numberRange{decimal.Parse(low), decimal.Parse(high)}
		if isRange && low+high != "" && (r.low != nil || low == "") && (r.high != nil || high == "") {
			m.ranges = append(m.ranges, r)
		}
	}
	return m
}

// Has reports whether a trimmed text stands for an empty cell.
func (m Missing) Has(text string) bool { return m.empties([]byte(text)) }

// empties reports whether a trimmed cell is empty in any spelling.
func (m Missing) empties(cell []byte) bool {
	if len(cell) == 0 || len(m.texts) == 0 {
		return len(cell) == 0
	}
	_, isListed := m.texts[string(foldKey(cell))]
	return isListed || m.ranges != nil && m.inRange(string(cell))
}

// inRange takes a point or a comma for the decimal mark, since the file's own is known only once its cells are read.
func (m Missing) inRange(cell string) bool {
	for _, mark := range DecimalMarks {
		if mark == m.thousands {
			continue
		}
		if number := ParseNumber(cell, metrics.Dialect{Decimal: mark, Thousands: m.thousands}); number != nil {
			return slices.ContainsFunc(m.ranges, func(r numberRange) bool {
				return (r.low == nil || r.low.Cmp(number) <= 0) && (r.high == nil || number.Cmp(r.high) <= 0)
			})
		}
	}
	return false
}
