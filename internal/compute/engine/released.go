package engine

import (
	"fmt"
	"math/big"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/compute/calc"
	"github.com/imprint/imprint/internal/metrics"
)

// This file supplies the cells of releases that calcs and claims quote.

// released finds a cell of a release for a figure or, given nil, a claim, and records its value.
func (e *engine) released(by *measured, text string, rounded bool) (*calc.Grid, error) {
	q, err := metrics.ParseQuotation(text)
	if err != nil {
		return nil, err
	}
	if q.Report == e.spec.Report && q.Version.Compare(e.spec.Version) >= 0 {
		return nil, fmt.Errorf("version %s of this report is not an earlier one; name the figure itself", q.Version)
	}
	m, err := e.inputs.Release(q.Report, q.Version)
	if err != nil {
		return nil, err
	}
	f, cell, err := m.CellAt(q.Address)
	if err != nil {
		return nil, err
	}
	e.result.Metrics.Released[text] = cell.Value
	if by != nil && (f.Weighted || f.QuotesWeighted) {
		by.QuotesWeighted = true
	}
	published := calc.Cell{Partial: cell.Partial, Suppressed: cell.Suppressed() || cell.Reason == metrics.SmallPart}
	if !rounded {
		published.Value = f.Unrounded(cell)
		if published.Value == nil && cell.Value != nil {
			return nil, fmt.Errorf("the release holds %s only as %s, which is rounded, so what is made from it may be off in its last digits; to use it all the same, write released(%q, rounded=True)",
				q.Address, *cell.Value, text)
		}
		return &calc.Grid{Cells: []calc.Cell{published}, RoundedBounds: f.Definition.Interval}, nil
	}
	published.Low, published.High = decimal.Parse(cell.Low), decimal.Parse(cell.High)
	if cell.Value != nil {
		published.Value, _ = new(big.Rat).SetString(*cell.Value) // its file's reader has checked it
	}
	if places := f.Definition.Decimals; places != nil {
		published.Rounding = decimal.Parse(fmt.Sprintf("5e-%d", *places+1))
	}
	return &calc.Grid{Cells: []calc.Cell{published}, Bounded: f.Definition.Interval}, nil
}
