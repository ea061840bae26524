package measure

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/imprint/imprint/internal/decimal"
	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/metrics"
)

// A Result is a cell before it is rounded.
type Result struct {
	Keys      []string // in the groups of a split
	N, Of     *int64
	Value     *big.Rat // nil if there is none
	Low, High *big.Rat // nil without an interval
}

// Cell rounds one of the measure's results to so many decimals or, given none, writes it in full.
// By holds the keys of its base.
func (m *Measure) Cell(r Result, by []string, decimals *int) (metrics.Cell, error) {
	var err error
	write := func(number *big.Rat) string {
		if decimals != nil {
			return decimal.Round(number, *decimals)
		}
		text, exact := decimal.Exact(number)
		if !exact {
			err = fmt.Errorf("%s cannot be written in full; set decimals", decimal.Brief(number))
		}
		return text
	}
	cell := metrics.Cell{Key: append(append([]string{}, by...), r.Keys...), N: r.N, Of: r.Of}
	if r.Value != nil {
		cell.Value = new(write(r.Value))
		if m.number == nil && strings.Trim(*cell.Value, "0.") == "" { // nothing else would tell it from zero
			cell.Sign = r.Value.Sign()
		}
	}
	if r.Low != nil {
		cell.Low, cell.High = write(r.Low), write(r.High)
	}
	return cell, err
}

// Describe gives a figure's cells their type and their Number. Figures that were
// just computed and those that were read from a metrics.json both pass through it.
func Describe(f *metrics.Figure) error {
	m, err := Named(f.Measure)
	if err != nil {
		return err
	}
	t, number := m.Type, m.number
	if f.Points {
		t.Kind = metrics.Points
	}
	if number == nil {
		number = roundedNumber
	}
	for _, cell := range f.Cells {
		if !fits(cell, t) {
			return fmt.Errorf("a %s has no cell such as %s", m.Name, diag.Quote(cell.String()))
		}
	}
	f.Describe(t, number)
	return nil
}

// fits reports whether a cell has the fields of its type, so that what shows it need not check.
func fits(cell metrics.Cell, t metrics.Type) bool {
	hasRows := t.Rows != metrics.NoRows
	if hasRows != (cell.N != nil) || hasRows != (cell.Of != nil) {
		return false
	}
	if cell.Value == nil {
		return true
	}
	_, _, isDecimal := decimal.CutDigits(strings.TrimPrefix(*cell.Value, "-"))
	return isDecimal && (!hasRows || *cell.Of > 0 || t.Kind == metrics.Count)
}

func roundedNumber(cell metrics.Cell) *big.Rat {
	if cell.Value == nil {
		return nil
	}
	number, _ := new(big.Rat).SetString(*cell.Value) // fits has checked it
	return number
}
